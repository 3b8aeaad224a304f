import { group, groupSize } from './groups.js';
import { EMPTY_HASH, extendHash } from './hash.js';
import { KeyTrie } from './key-trie.js';
import type { Entity } from './knowledge-base.js';
import { SEARCHABLE, type NameTables } from './name-tables.js';
import { nearKeys } from './near-keys.js';
import { NONE } from './number-list.js';
import { StringPool } from './string-pool.js';
import { words } from './tokenize.js';
import { Utf8Buffer } from './utf8-buffer.js';

/** Stands for one distinct key: a name's folded words, joined with no space. */
export type Name = number;

/** A run of words that spells a name, the end exclusive. */
export interface NameSpan {
  start: number;
  end: number;
  name: Name;
}

/** A view on the index itself, not a copy. */
export type NumberView = ArrayLike<number> & Iterable<number>;

const NOTHING = new Uint32Array(0);
const question = new Utf8Buffer();

/** A text's folded words, joined with no space. */
export const keyOf = (text: string): string => words(text).join('');

/** Finds entities by name. "spider man", "Spider-Man" and "spiderman" are one name. */
export class NameIndex {
  readonly size: number;
  private readonly keys: StringPool;
  private readonly vocabulary: StringPool;
  private readonly written: StringPool;
  private trie?: KeyTrie;

  /** `terms` holds the ids, which name the entities that have no other name. */
  constructor(
    private readonly tables: NameTables,
    private readonly terms: StringPool,
  ) {
    this.keys = new StringPool(tables.keys);
    this.vocabulary = new StringPool(tables.words);
    this.written = new StringPool({ ...tables.spellings, slots: new Int32Array(1) });
    this.size = this.keys.size;
  }

  /** Every run of words whose joined text is a key, by start and then by end. */
  spans(words: readonly string[]): NameSpan[] {
    const offsets = [0];
    for (let at = 0; at < words.length; at++) offsets.push(question.write(words[at], offsets[at]));
    const { bytes } = question;
    const spans: NameSpan[] = [];
    for (let start = 0; start < words.length; start++) {
      let hash = EMPTY_HASH;
      let length = 0;
      for (let end = start + 1; end <= words.length; end++) {
        length += words[end - 1].length;
        if (length > this.tables.longestKey) break;
        hash = extendHash(hash, bytes, offsets[end - 1], offsets[end]);
        const name = this.keys.findBytes(bytes, offsets[start], offsets[end], hash);
        if (name !== undefined) spans.push({ start, end, name });
      }
    }
    return spans;
  }

  find(key: string): Name | undefined {
    return this.keys.find(key);
  }

  /** The names exactly one typo away from a key of five or more characters. */
  near(key: string): Name[] {
    return nearKeys(key, this.keys, this.tables.near);
  }

  /** The names whose keys start with this one, in alphabetical order. */
  startingWith(key: string): Iterable<Name> {
    return (this.trie ??= new KeyTrie(this.tables.keys)).startingWith(key);
  }

  key(name: Name): string {
    return this.keys.text(name);
  }

  /** The name's folded words, as it was first spelled. */
  words(name: Name): string[] {
    const { starts, items } = this.tables.wordsOfName;
    const words: string[] = [];
    for (let at = starts[name]; at < starts[name + 1]; at++) words.push(this.vocabulary.text(items[at]));
    return words;
  }

  wordCount(name: Name): number {
    return groupSize(this.tables.wordsOfName, name);
  }

  /** The entities that bear a name, in the order in which they were given it. */
  entities(name: Name): NumberView {
    return group(this.tables.entitiesOfName, name);
  }

  /** The entities that a whole text names, however it is cased, accented or spaced. */
  bearers(text: string): NumberView {
    const name = this.find(keyOf(text));
    return name === undefined ? NOTHING : this.entities(name);
  }

  isMain(name: Name, entity: Entity): boolean {
    return this.tables.mainNames[entity] === name;
  }

  /** The names that have this word, those with fewest words first. */
  containing(word: string): NumberView {
    const index = this.vocabulary.find(word);
    return index === undefined ? NOTHING : group(this.tables.namesOfWord, index);
  }

  /** How many names have this word. */
  frequency(word: string): number {
    const index = this.vocabulary.find(word);
    return index === undefined ? 0 : groupSize(this.tables.namesOfWord, index);
  }

  /** The entity's searchable names as written, the main one first. */
  spellings(entity: Entity): string[] {
    const given = this.given(entity);
    if (given.length > 0) return given.filter(({ searchable }) => searchable).map(({ name }) => name);
    return this.isNamed(entity) ? [this.terms.text(entity)] : [];
  }

  /** Whether a question can name this entity. */
  isNamed(entity: Entity): boolean {
    if (this.tables.mainNames[entity] !== NONE) return true;
    return this.given(entity).some(({ searchable }) => searchable);
  }

  /** The names that the entity was given, searchable or not. Its id is not among them. */
  given(entity: Entity): { name: string; searchable: boolean }[] {
    return Array.from(group(this.tables.spellingsOfEntity, entity), (spelling) => ({
      name: this.written.text(spelling),
      searchable: this.written.tag(spelling) === SEARCHABLE,
    }));
  }

  /** The first name that the entity was given, if any. */
  displayName(entity: Entity): string | undefined {
    const { starts, items } = this.tables.spellingsOfEntity;
    return starts[entity] < starts[entity + 1] ? this.written.text(items[starts[entity]]) : undefined;
  }
}
