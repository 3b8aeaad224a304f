import type { Reranker } from './models.js';
import { passageAt, titledPassageAt, type PassageIndex } from './passage-index.js';
import { sentencesOf, withTitle, type Section } from './passages.js';
import { top } from './top.js';

export interface ScoredPassage {
  text: string;
  /** The fused score, plus the relevance. */
  score: number;
  /** The reranker's log odds for this passage or a sentence of it, if it read them. */
  relevance?: number;
}

export interface Hit<S extends Section = Section> {
  section: S;
  /** The section's position among those that were indexed. */
  position: number;
  /** Its best passage's. */
  score: number;
  /** Those of its passages that came into question, adjacent or not, best first. */
  passages: ScoredPassage[];
}

interface RankOptions {
  limit: number;
  /** Passages whose fused score is no higher are not candidates. */
  above?: number;
  reranker?: Reranker;
  /** The share of the question that a sentence has. */
  coverageOf?: (sentence: string) => number;
}

/** Reading more did not help on any set, and the reranker takes most of a question's time. */
const RERANKED = 16;
/** One long section must not take every place. */
const PASSAGES_A_SECTION = 4;
const CANDIDATES_A_HIT = 40;
/** BM25 cannot tell whether the question's words stand together. This is the gain where one sentence has them all. */
const TOGETHER_WEIGHT = 2;
/** Among many documents, a file's name and folder often say which product it is about. */
const NAME_WEIGHT = 3;
/** A reranker overlooks one telling line among many, so it reads the likeliest lines of the leading hits alone too. */
const SECOND_LOOK = { hits: 5, within: 5, sentences: 3 };

/** Reranks the best passages, and groups them by section. */
export async function rank<S extends Section>(
  index: PassageIndex<S>,
  question: string,
  fused: Float32Array,
  { limit, above, reranker, coverageOf }: RankOptions,
): Promise<Hit<S>[]> {
  const { owners } = index.places;
  const taken = new Map<number, number>();
  const candidates = top(fused, CANDIDATES_A_HIT * Math.max(limit, RERANKED), above).filter((passage) => {
    const count = (taken.get(owners[passage]) ?? 0) + 1;
    if (count > PASSAGES_A_SECTION || (count === 1 && taken.size >= Math.max(limit, RERANKED))) return false;
    return taken.set(owners[passage], count);
  });

  const read = candidates.slice(0, RERANKED).map((passage) => titledPassageAt(index, passage));
  const relevances = (await reranker?.score(question, read)) ?? [];
  const unread = relevances.length > 0 ? Math.min(...relevances) : 0;
  const scored = candidates.map((passage, at) => {
    const text = passageAt(index, passage);
    const together = coverageOf && at < RERANKED ? Math.max(0, ...sentencesOf(text).map(coverageOf)) : 0;
    const named =
      index.documents && at < RERANKED
        ? (coverageOf?.(index.sections[owners[passage]].document ?? '') ?? 0)
        : 0;
    const score =
      fused[passage] + TOGETHER_WEIGHT * together + NAME_WEIGHT * named + (relevances[at] ?? unread);
    return { position: owners[passage], text, score, relevance: relevances.at(at) };
  });

  const hits = new Map<number, Hit<S>>();
  for (const { position, ...passage } of scored.sort((a, b) => b.score - a.score)) {
    if (hits.get(position)?.passages.push(passage)) continue;
    hits.set(position, {
      section: index.sections[position],
      position,
      score: passage.score,
      passages: [passage],
    });
  }
  const found = [...hits.values()];
  const ranked = reranker && coverageOf ? await lookCloser(question, found, reranker, coverageOf) : found;
  return ranked.slice(0, limit);
}

/** Raises each leading hit to the relevance of its best sentence, where that is above its passage's. */
async function lookCloser<S extends Section>(
  question: string,
  hits: Hit<S>[],
  reranker: Reranker,
  coverageOf: (sentence: string) => number,
): Promise<Hit<S>[]> {
  const lines = hits.slice(0, SECOND_LOOK.hits).flatMap((hit) => {
    const [{ text, relevance }] = hit.passages;
    if (relevance === undefined || hit.score <= hits[0].score - SECOND_LOOK.within) return [];
    const title = hit.section.title?.split(' > ').at(-1);
    return sentencesOf(text)
      .map((sentence) => sentence.trim())
      .filter(Boolean)
      .map((sentence) => ({ hit, text: withTitle({ title }, sentence), coverage: coverageOf(sentence) }))
      .sort((a, b) => b.coverage - a.coverage)
      .slice(0, SECOND_LOOK.sentences);
  });
  const texts = lines.map(({ text }) => text);
  const relevances = await reranker.score(question, texts);
  lines.forEach(({ hit }, at) => {
    const [passage] = hit.passages;
    const gain = relevances[at] - passage.relevance!;
    if (gain <= 0) return;
    passage.relevance = relevances[at];
    hit.score = passage.score += gain;
  });
  return hits.sort((a, b) => b.score - a.score);
}
