import { tokenize, type Entity, type KbIndex, type Name, type Path } from '@kbqa/kb-index';

/** A way from one entity to others, with the words that a branch says it in. */
export interface Relation {
  wording: string;
  /** The empty path joins two names of one entity. */
  path: Path;
}

export interface BranchOptions {
  /** In order of preference. The default is each predicate, worded by its label. */
  relations?: readonly Relation[];
  /** Leaves out the facts whose object the other text does not name. */
  linkingOnly?: boolean;
  /** The most branches on one mention. The default is 2. */
  branchesPerMention?: number;
}

/** A fact that hangs on the characters from `start` to `end` of one text of a pair. */
export interface Branch {
  side: 0 | 1;
  start: number;
  end: number;
  wording: string;
  object: string;
  /** Whether the other text names the object. */
  links: boolean;
}

type Fact = Pick<Branch, 'wording' | 'object' | 'links'>;

interface Mention {
  start: number;
  end: number;
  text: string;
  name: Name;
  entities: Entity[];
}

/** A name that more entities bear is too vague to say anything about. */
const MOST_ENTITIES = 16;

/** K-BERT's knowledge layer: the facts about the entities that two texts name, with those that link them first. */
export function findBranches(
  kb: KbIndex,
  texts: readonly [string, string],
  options: BranchOptions = {},
): Branch[] {
  const { linkingOnly = false, branchesPerMention = 2 } = options;
  const mentions = texts.map((text) => findMentions(kb, text));
  const branches = ([0, 1] as const).flatMap((side) =>
    mentions[side].flatMap((mention) => {
      const [own, others] = [mentions[side], mentions[1 - side]];
      // What both texts say needs no link.
      const unshared = others.filter((other) => !own.some(({ name }) => name === other.name));
      const isShared = others.some(({ name }) => name === mention.name);
      if (linkingOnly && isShared) return [];
      const facts = factsOf(kb, mention, linkingOnly ? unshared : others, options);
      const { start, end } = mention;
      return facts.slice(0, branchesPerMention).map((fact) => ({ side, start, end, ...fact }));
    }),
  );
  return branches.sort((a, b) => Number(b.links) - Number(a.links));
}

function factsOf(kb: KbIndex, { entities, name }: Mention, others: Mention[], options: BranchOptions) {
  const { relations = relationsOf(kb, entities), linkingOnly } = options;
  const linking = new Map<Name, Fact>();
  const rest = new Map<string, Fact>();
  for (const { wording, path } of relations) {
    const objects = new Set(
      path.length > 0 ? entities.flatMap((subject) => kb.reach({ subject, path })) : entities,
    );
    const named = others.filter(
      (other) => other.name !== name && other.entities.some((one) => objects.has(one)),
    );
    for (const other of named)
      if (!linking.has(other.name)) linking.set(other.name, { wording, object: other.text, links: true });
    const [first] = objects;
    if (!linkingOnly && named.length === 0 && path.length > 0 && first !== undefined) {
      const object = kb.value(first).name;
      rest.set(`${wording} ${object}`, { wording, object, links: false });
    }
  }
  return [...linking.values(), ...rest.values()];
}

function relationsOf(kb: KbIndex, entities: Entity[]): Relation[] {
  const steps = new Set(kb.steps(entities).flat());
  return kb.predicates
    .filter(({ id }) => steps.has(id))
    .map(({ id, label }) => ({ wording: label, path: [id] }));
}

/** The longest names, from left to right, that do not overlap. */
function findMentions(kb: KbIndex, text: string): Mention[] {
  const tokens = tokenize(text);
  const spans = kb.names.spans(tokens.map((token) => token.text));
  const mentions: Mention[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const [{ start }, { end }] = [tokens[span.start], tokens[span.end - 1]];
    const bearers = kb.names.entities(span.name);
    if (start < (mentions.at(-1)?.end ?? 0) || bearers.length > MOST_ENTITIES) continue;
    mentions.push({
      start,
      end,
      text: text.slice(start, end),
      name: span.name,
      entities: Array.from(bearers),
    });
  }
  return mentions;
}
