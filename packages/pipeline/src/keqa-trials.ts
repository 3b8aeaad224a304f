import type { QuestionReader } from '@kbqa/candidate-gen';
import { pathKey, type LabelledQuestion } from '@kbqa/kb-index';
import { candidateFacts, type Trial } from '@kbqa/keqa';
import { encode } from './encoding.js';
import { KeqaScorer } from './keqa-scorer.js';
import type { Model } from './model.js';
import { readable } from './readable.js';

/** Gives each labelled question's terms, where it has candidates, by the scorer's weights as they are at each call. */
export async function prepareTrials(
  scorer: KeqaScorer,
  reader: QuestionReader,
  labels: readonly LabelledQuestion[],
): Promise<() => (Trial | undefined)[]> {
  const trials: (() => Trial | undefined)[] = [];
  for (const { question: text, subject, path } of labels) {
    const question = readable(text);
    const found = await reader.candidates([question]);
    const [{ candidates, priors }] = await reader.describe([question], found);
    const facts = await candidateFacts(found, scorer.keqa.space, reader);
    const { cells } = encode(
      { question, candidates },
      scorer.vocabulary,
      reader.options.paths,
      scorer.settings,
    );
    const [entity, key] = [reader.kb.entity(subject), pathKey(path)];
    const right = candidates.flatMap((each, cell) =>
      each.entity === entity && pathKey(each.path) === key ? [cell] : [],
    );
    trials.push(() =>
      priors.length > 0 ? { cells, priors, right, terms: scorer.measure([question], facts)[0] } : undefined,
    );
  }
  return () => trials.map((measure) => measure());
}

/** The terms of a KEQA model's joint distance, for those labelled questions that have candidates. */
export async function keqaTrials(model: Model, labels: readonly LabelledQuestion[]): Promise<Trial[]> {
  const { scorer, reader } = model.parts.inference;
  if (!(scorer instanceof KeqaScorer))
    throw new Error('Only a model of the keqa preset has a joint distance.');
  return (await prepareTrials(scorer, reader, labels))().filter((trial) => trial !== undefined);
}
