import type { AnswerType, ManualAnswerer, ManualDoubt } from '@kbqa/answerer';
import { InputError } from '@kbqa/kb-index';
import { confidenceQualityOf, type ConfidenceQuality } from './confidence.js';
import { meanOf, type Mean } from './estimate.js';
import type { EvaluateOptions } from './evaluate.js';
import { mostConfidentWrong } from './examples.js';
import { isToDecline, markManualAnswer, type ManualTrial } from './manual-trial.js';
import type { ManualLabel } from './parse-manual-questions.js';
import { shareOf, type Share } from './share.js';
import { inBatches, oneForEach } from './trial.js';
import {
  certifiedResults,
  errorRatesWith,
  isAnswered,
  verdictSharesOf,
  type CertifiedResult,
  type VerdictShares,
} from './verdicts.js';

export type EvaluateManualOptions = Omit<EvaluateOptions, 'fitOn'>;

export type ManualMistake = Pick<
  ManualTrial,
  'label' | 'status' | 'confidence' | 'type' | 'text' | 'firstSource'
>;

/** Of the questions to which the model gave one type. */
export interface TypeResult {
  answered: Share;
  errorAmongAnswered: Share;
  firstSourceRight: Share;
  rougeL: Mean;
}

/** Plain JSON. Shares are fractions, and a figure that is not defined is null. */
export interface ManualEvaluation extends ConfidenceQuality {
  version: 1;
  kind: 'manual';
  questions: number;
  /** How often the answer, or failing that the first source, is right. Questions to decline are left out. */
  accuracy: number | null;
  /** Of the questions whose label names a section, whatever the verdict. */
  retrieval: { firstSourceRight: Share; anyOfFiveRight: Share; ndcgAt10: Mean };
  /** Of the questions whose label has an answer, against the closest. One that is not answered scores 0. */
  text: { rougeL: Mean; tokenF1: Mean };
  textAmongAnswered: { rougeL: Mean; tokenF1: Mean };
  verdicts: VerdictShares<ManualDoubt>;
  byType: Partial<Record<AnswerType, TypeResult>>;
  certified: CertifiedResult[];
  confidentErrors: ManualMistake[];
  /** The labels whose `relevant` names no section of the manual. They count as wrong. */
  misfits: ManualLabel[];
}

/** Small, since a question takes a good part of a second. */
const BATCH_SIZE = 8;

/** Asks each question once, and measures the sources, the answers and their confidence. */
export async function evaluateManual(
  model: ManualAnswerer,
  questions: readonly ManualLabel[],
  options: EvaluateManualOptions = {},
): Promise<ManualEvaluation> {
  const { maxError, seed = 0 } = options;
  const errorRates = errorRatesWith(maxError);
  const misfits = checkSections(model, questions);
  const trials = await inBatches(
    questions,
    { ...options, stage: 'Asking', size: BATCH_SIZE },
    async (batch) => {
      const answers = oneForEach(batch, await model.askMany(batch.map(({ question }) => question)));
      return batch.map((label, index) => markManualAnswer(label, answers[index]));
    },
  );

  const mean = (some: ManualTrial[], score: 'ndcg' | 'rougeL' | 'tokenF1'): Mean =>
    meanOf(
      some.map((trial) => trial[score]),
      seed,
    );
  const overlapOf = (some: ManualTrial[]) => ({
    rougeL: mean(some, 'rougeL'),
    tokenF1: mean(some, 'tokenF1'),
  });
  const byType = [...new Set(trials.map(({ type }) => type))].sort().map((type): [AnswerType, TypeResult] => {
    const some = trials.filter((trial) => trial.type === type);
    const { answered, errorAmongAnswered } = verdictSharesOf(some, isToDecline);
    return [
      type,
      { answered, errorAmongAnswered, firstSourceRight: foundWithin(1, some), rougeL: mean(some, 'rougeL') },
    ];
  });
  return {
    version: 1,
    kind: 'manual',
    questions: trials.length,
    accuracy: shareOf(
      trials.filter((trial) => !isToDecline(trial)),
      ({ right }) => right,
    ).value,
    retrieval: {
      firstSourceRight: foundWithin(1, trials),
      anyOfFiveRight: foundWithin(5, trials),
      ndcgAt10: mean(trials, 'ndcg'),
    },
    text: overlapOf(trials),
    textAmongAnswered: overlapOf(trials.filter(isAnswered)),
    verdicts: verdictSharesOf(trials, isToDecline),
    byType: Object.fromEntries(byType),
    certified: certifiedResults(model, trials, errorRates),
    confidentErrors: mostConfidentWrong(trials.filter(isMistakable)).map(
      ({ label, status, confidence, type, text, firstSource }) => ({
        label,
        status,
        confidence,
        type,
        text,
        firstSource,
      }),
    ),
    misfits,
    ...confidenceQualityOf(trials, seed),
  };
}

/** To decline a question that should be declined is no mistake, though its source is wrong. */
const isMistakable = (trial: ManualTrial): boolean =>
  trial.firstSource !== null && (isAnswered(trial) || !isToDecline(trial));

const foundWithin = (places: number, trials: ManualTrial[]): Share =>
  shareOf(
    trials.filter(({ label }) => label.relevant.length > 0),
    ({ rank }) => rank <= places,
  );

/** Gives the misfits, of which a few are to be expected. If most labels are, the file belongs to another manual. */
function checkSections(model: ManualAnswerer, questions: readonly ManualLabel[]): ManualLabel[] {
  const labelled = questions.filter(({ relevant }) => relevant.length > 0);
  const misfits = labelled.filter(({ relevant }) =>
    relevant.every((name) => model.sections(name).length === 0),
  );
  if (misfits.length <= labelled.length / 2) return misfits;
  const [{ relevant, source }] = misfits;
  throw new InputError(
    `The manual has no section "${relevant[0]}". ${misfits.length} of ${labelled.length} questions name none of its sections. ` +
      'Give each section by its id, its heading or the name of its document.',
    { file: source },
  );
}
