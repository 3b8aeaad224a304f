import { isRelevant, type ManualQuestion } from '@kbqa/answerer';
import { checkWritable, expectSoleWriter, readFolder } from '@kbqa/answerer/node';
import { readManualQuestions } from '@kbqa/eval-harness/node';
import { InputError } from '@kbqa/kb-index';
import { MANUAL } from './folder-kind.js';
import { EXTENSIONS } from './manual-extensions.js';
import { importManualQa, type RunOptions } from './manual-peer.js';
import { explainMissing } from './missing-package.js';

export interface AdaptOptions extends RunOptions {
  /** Labelled questions to train on, or a file of them, beside those that are written from the text. */
  questions?: string | readonly ManualQuestion[];
  /** False skips the pre-training on the manual's text. */
  coCondenser?: boolean;
  epochs?: number;
  /** DPR's highest learning rate. */
  rate?: number;
  seed?: number;
}

export interface AdaptReport {
  /** Whether the tuned encoders did better, and so were saved. */
  kept: boolean;
  /** Mean reciprocal ranks on the held-out questions: by the encoder alone, and fused with BM25. */
  before: { dense: number; fused: number };
  after: { dense: number; fused: number };
  trainedOn: number;
  heldOut: number;
  /** Whether the held-out questions are labelled ones. */
  labelled: boolean;
  /** How many of the manual's own labelled questions were trained on, and so no longer stand behind its confidence. */
  spent: number;
}

async function adaptation() {
  // Bundlers take an import for optional only inside `try`.
  try {
    return await import('@kbqa/adaptation');
  } catch (cause) {
    throw explainMissing(cause, 'Tuning needs one more package. Run "npm install @kbqa/adaptation".');
  }
}

export async function adapt(folder: string, options: AdaptOptions = {}): Promise<AdaptReport> {
  const checkSoleWriter = await expectSoleWriter(folder);
  const { kind, files } = await readFolder(folder);
  if (kind !== MANUAL)
    throw new InputError('Only a model of manuals can be adapted. Make one with "kbqa manual".', {
      file: folder,
    });
  await checkWritable(folder);
  const [{ openManual }, tuning] = [await importManualQa(), await adaptation()];
  const { threads, onProgress, signal, questions = [] } = options;
  const labels = typeof questions === 'string' ? await readManualQuestions(questions) : questions;
  const running = { threads, onProgress, signal, ...EXTENSIONS };

  const manual = await openManual(files, running);
  try {
    const { sections } = manual.model.retriever;
    const citations = sections.map(({ id, document, headings }) => ({
      id,
      document,
      section: headings.join(' > '),
    }));
    const probes = labels
      .map((label) => ({
        question: label.question,
        sections: citations.flatMap((each, at) => (isRelevant(each, label) ? at : [])),
      }))
      .filter((probe) => probe.sections.length > 0);
    if (2 * probes.length < labels.length) {
      throw new InputError(
        'Most labelled questions name no section of this manual. Give each its "relevant" section.',
      );
    }

    const { encoders, ...report } = await tuning.adapt(sections, manual.checkpoints, {
      ...options,
      questions: probes,
    });
    if (!encoders) return { ...report, kept: false, spent: 0 };
    const tuned = await manual.withEncoders(
      { ...encoders, tunedOn: probes.map(({ question }) => question) },
      running,
    );
    try {
      await checkSoleWriter();
      await tuned.save(folder);
      return { ...report, kept: true, spent: manual.report.labelled - tuned.report.labelled };
    } finally {
      await tuned.close();
    }
  } finally {
    await manual.close();
  }
}
