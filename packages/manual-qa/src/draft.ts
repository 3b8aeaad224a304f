import type { Source } from '@kbqa/answerer';
import { termsOf, withTitle, type Finding, type Hit, type Retriever } from '@kbqa/passage-retrieval';
import { blockText } from './block-text.js';
import { areAlternatives, disagree, repeats, RIVAL_GAP } from './conflict.js';
import { citationOf, type ManualSection } from './manual-section.js';
import { withoutComparisons } from './read-table.js';
import { namesIn } from './question-form.js';
import type { Readers } from './readers.js';
import { SectionReader, type Quotation, type Reading } from './reading.js';
import { secondOpinion } from './second-opinion.js';
import type { Signs } from './signals.js';
import { quote } from './units.js';

/** All that is found out about one question, before any verdict. */
export interface Draft {
  question: string;
  /** Of the first source. There is none if nothing was found. */
  reading?: Reading;
  sources: Source[];
  /** Positions in `sources`. */
  cited: number[];
  rivals: number[];
  signs: Signs;
}

/** The scores add up two opinions that partly repeat each other, so they overstate the odds. */
const TEMPERATURE = 1.5;
const MOST_RIVALS = 3;

/** `chosen` is the id of the source to answer from. */
export async function draftOf(
  { question, hits }: Pick<Finding<ManualSection>, 'question' | 'hits'>,
  retriever: Retriever<ManualSection>,
  readers: Readers,
  chosen?: string,
): Promise<Draft> {
  const best = chosen === undefined ? hits.at(0) : hits.find(({ section }) => section.id === chosen);
  if (!best) {
    const signs = {
      share: 0,
      relevance: undefined,
      coverage: 0,
      unknown: 1,
      certainty: 1,
      support: 0,
      lacksName: false,
    };
    return { question, sources: [], cited: [], rivals: [], signs };
  }

  const reader = new SectionReader(question, retriever, readers);
  const reading = await reader.read(best);
  const others = hits.filter((hit) => hit !== best);
  const rivals = new Map<Hit<ManualSection>, Reading>();
  // The sections of one corpus record share its id, so choosing that id does not choose among them.
  const contenders = others.filter(
    ({ score, section }) => score > best.score - RIVAL_GAP && (chosen === undefined || section.id === chosen),
  );
  for (const hit of contenders.filter((hit) => areAlternatives(best, hit, reader)).slice(0, MOST_RIVALS)) {
    const other = await reader.read(hit);
    if (disagree(reading, other, question)) rivals.set(hit, other);
  }

  const odds = ({ score }: Hit) => Math.exp((score - hits[0].score) / TEMPERATURE);
  const total = hits.reduce((sum, hit) => sum + odds(hit), 0);
  const probabilities = new Map(hits.map((hit) => [hit.section, odds(hit) / total]));
  const quoted = (quotation: Quotation): Source => ({
    ...citationOf(quotation.section),
    page: (quotation.list ?? quotation.best.block).page,
    text: quote(rivals.size > 0 && !quotation.list ? quotation.focus : quotation.units),
    probability: probabilities.get(quotation.section) ?? 0,
  });
  const cited = reading.quotations.map(quoted);
  const rest = others.filter((hit) => !reading.quotations.some(({ section }) => section === hit.section));
  const sources = rest.map((hit) => {
    const rival = rivals.get(hit);
    return rival ? quoted(rival.quotations[0]) : { ...passageSource(hit), probability: odds(hit) / total };
  });

  const [{ text, relevance }] = best.passages;
  // Neither a reranker nor a search for words sees the answer in a table where it takes a sum or a comparison.
  const isComputed = reading.short?.readsWholeTable;
  const topic = isComputed ? withoutComparisons(question) : question;
  const agreeing = others.filter((hit) => !rivals.has(hit) && repeats(text, hit.passages[0].text));
  const whole = withTitle(best.section, best.section.text);
  const rivalPlaces = rest.flatMap((hit, at) => (rivals.has(hit) ? cited.length + at : []));
  return {
    question,
    reading,
    sources: [...cited, ...sources],
    cited: cited.map((_, at) => at),
    rivals: rivalPlaces.length > 0 ? [0, ...rivalPlaces] : [],
    signs: {
      share: chosen === undefined ? [best, ...agreeing].reduce((sum, hit) => sum + odds(hit), 0) / total : 1,
      relevance: isComputed ? Math.max(relevance ?? 0, 0) : relevance,
      coverage: retriever.coverage(topic)(withTitle(best.section, text)),
      unknown: retriever.unknownShare(topic),
      certainty: reading.certainty,
      support: isComputed ? 0 : await secondOpinion(question, reading.quotations[0], relevance, readers),
      lacksName: namesIn(question).some(
        (name) => termsOf(name).length > 0 && retriever.coverage(name)(whole) === 0,
      ),
    },
  };
}

function passageSource({ section, passages: [{ text }] }: Hit<ManualSection>): Omit<Source, 'probability'> {
  const start = section.text.indexOf(text);
  let end = 0;
  const block = section.blocks.find((block) => (end += blockText(block).length + 1) > start);
  return { ...citationOf(section), page: block?.page, text };
}
