import type { Adjacency } from './adjacency.js';
import { dropRepeats, groupBy, groupSize, type Groups } from './groups.js';
import { buildNearTables, type NearTables } from './near-keys.js';
import { NONE, NumberList } from './number-list.js';
import { StringPool, type PoolTables } from './string-pool.js';
import { words } from './tokenize.js';

export interface NameTables {
  keys: PoolTables;
  words: PoolTables;
  /** Names as they were given, tagged `SEARCHABLE` or `DISPLAY_ONLY`. An id that is its own name is not here. */
  spellings: Omit<PoolTables, 'slots'>;
  spellingsOfEntity: Groups;
  /** The name of each entity's first spelling, or `NONE`. */
  mainNames: Uint32Array;
  entitiesOfName: Groups;
  wordsOfName: Groups;
  namesOfWord: Groups;
  near: NearTables;
  /** In UTF-16 units. */
  longestKey: number;
}

export const SEARCHABLE = 0;
const DISPLAY_ONLY = 1;

// Longer text is prose: nobody types it to name a thing.
const LONGEST_LITERAL = 80;
const LONGEST_NAME = 400;

/** Collects names, and then lays them out for a `NameIndex`. */
export class NameCollector {
  private readonly spellings = new StringPool();
  private readonly rowEntities = new NumberList();
  private readonly rowSpellings = new NumberList();

  add(entity: number, spelling: string, searchable: boolean): void {
    this.rowEntities.push(entity);
    this.rowSpellings.push(this.spellings.intern(spelling, searchable ? SEARCHABLE : DISPLAY_ONLY));
  }

  /** `terms` holds each entity's id, and each literal's text under a tag above zero. */
  toTables(terms: StringPool, backward: Adjacency): NameTables {
    const { spellings } = this;
    const [rowEntities, rowSpellings] = [this.rowEntities.view(), this.rowSpellings.view()];
    const spellingsOfEntity = dropRepeats(groupBy(rowEntities, terms.size, rowSpellings), spellings.size);

    const keys = new KeyCollector();
    const nameOfSpelling = new Uint32Array(spellings.size).map((_, spelling) =>
      spellings.tag(spelling) === SEARCHABLE ? keys.add(spellings.text(spelling), LONGEST_NAME) : NONE,
    );

    // Namesakes keep the order in which they were named. Entity numbers would favour those with many facts.
    const [names, entities] = [new NumberList(), new NumberList()];
    rowEntities.forEach((entity, row) => {
      names.push(nameOfSpelling[rowSpellings[row]]);
      entities.push(entity);
    });
    const firstName = (entity: number) =>
      groupSize(spellingsOfEntity, entity) > 0
        ? nameOfSpelling[spellingsOfEntity.items[spellingsOfEntity.starts[entity]]]
        : undefined;
    // A label or a name cell repeats its subject's name, and must not compete with that subject.
    const isNameOfSubject = (literal: number, name: number) =>
      backward.targets
        .subarray(backward.starts[literal], backward.starts[literal + 1])
        .some((subject) => firstName(subject) === name);
    const mainNames = new Uint32Array(terms.size).map((_, entity) => {
      const given = firstName(entity);
      if (given !== undefined) return given;
      const ownName = keys.add(terms.text(entity), terms.tag(entity) > 0 ? LONGEST_LITERAL : LONGEST_NAME);
      if (terms.tag(entity) > 0 && isNameOfSubject(entity, ownName)) return NONE;
      names.push(ownName);
      entities.push(entity);
      return ownName;
    });

    const { bytes, starts, tags } = spellings.toTables();
    return {
      ...keys.toTables(),
      spellings: { bytes, starts, tags },
      spellingsOfEntity,
      mainNames,
      entitiesOfName: dropRepeats(groupBy(names.view(), keys.size, entities.view()), terms.size),
    };
  }
}

/** Numbers the distinct keys, and notes the words of each. */
class KeyCollector {
  private readonly keys = new StringPool();
  private readonly words = new StringPool();
  private readonly wordStarts = new NumberList();
  private readonly wordItems = new NumberList();
  private longestKey = 0;

  constructor() {
    this.wordStarts.push(0);
  }

  get size(): number {
    return this.keys.size;
  }

  add(spelling: string, longest: number): number {
    const nameWords = spelling.length <= longest ? words(spelling) : [];
    if (nameWords.length === 0) return NONE;
    const key = nameWords.join('');
    const newName = this.keys.size;
    const name = this.keys.intern(key);
    if (name === newName) {
      for (const word of nameWords) this.wordItems.push(this.words.intern(word));
      this.wordStarts.push(this.wordItems.length);
      this.longestKey = Math.max(this.longestKey, key.length);
    }
    return name;
  }

  toTables(): Pick<NameTables, 'keys' | 'words' | 'wordsOfName' | 'namesOfWord' | 'near' | 'longestKey'> {
    const wordsOfName = { starts: this.wordStarts.view().slice(), items: this.wordItems.view().slice() };
    return {
      keys: this.keys.toTables(),
      words: this.words.toTables(),
      wordsOfName,
      namesOfWord: this.namesOfWord(wordsOfName),
      near: buildNearTables(this.keys),
      longestKey: this.longestKey,
    };
  }

  private namesOfWord(wordsOfName: Groups): Groups {
    const { starts, items } = wordsOfName;
    const wordCounts = new Uint32Array(this.size).map((_, name) => groupSize(wordsOfName, name));
    const [rowWords, rowNames] = [new Uint32Array(items.length), new Uint32Array(items.length)];
    let row = 0;
    for (const name of groupBy(wordCounts, this.longestKey + 1).items) {
      for (let at = starts[name]; at < starts[name + 1]; at++, row++) {
        rowWords[row] = items[at];
        rowNames[row] = name;
      }
    }
    return dropRepeats(groupBy(rowWords, this.words.size, rowNames), this.size);
  }
}
