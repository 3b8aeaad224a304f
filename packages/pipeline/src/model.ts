import {
  decide,
  decline,
  DEFAULT_THRESHOLD,
  followUp,
  isTooLong,
  NAMES_NOTHING,
  TOO_LONG,
  turnPage,
  type Answer,
  type AskOptions,
  type DiagnosableAnswerer,
  type Diagnosis,
  type Given,
  type ModelFiles,
  type Trust,
} from '@kbqa/answerer';

import { pathKey, type KnowledgeBase, type LabelledQuestion, type Path } from '@kbqa/kb-index';
import type { Finding, Inference } from './inference.js';
import { toFiles } from './model-files.js';
import type { Settings } from './settings.js';
import { NO_CANDIDATE, signalNames } from './signals.js';

export interface TrainingReport {
  labelled: number;
  generated: number;
  /** Training rows that could not be used, by cause. */
  skipped: { reason: string; count: number; firstSource?: string }[];
  epochs: number;
  validAccuracy: number | null;
  calibrated: boolean;
  /** How many labelled questions were held out to certify error rates. */
  certificateQuestions: number;
}

export interface ModelParts {
  inference: Inference;
  trust: Trust;
  report: TrainingReport;
  /** Pairs of path numbers that labelled questions gave to one wording. */
  sharedWordings: [number, number][];
  recipe: Uint8Array;
}

/** The trained end-to-end model. It owns memory in its kernels until it is disposed. */
export class Model implements DiagnosableAnswerer {
  constructor(readonly parts: ModelParts) {}

  get kb(): KnowledgeBase {
    return this.parts.inference.reader.kb;
  }

  get settings(): Settings {
    return this.parts.inference.scorer.settings;
  }

  get report(): TrainingReport {
    return this.parts.report;
  }

  async ask(question: string, options?: AskOptions): Promise<Answer> {
    const [answer] = await this.askMany([question], options);
    return answer;
  }

  async askMany(questions: readonly string[], options: AskOptions = {}): Promise<Answer[]> {
    const { maxError, reading, page, allowedPredicates, previous } = options;
    const { inference } = this.parts;
    const threshold = maxError === undefined ? DEFAULT_THRESHOLD : this.thresholdFor(maxError);
    const view = inference.views.of(allowedPredicates);
    const askAll = (texts: readonly string[], given: Given): Promise<Answer[]> =>
      inference.examine(
        texts,
        (text, finding) => this.answer(text, finding, threshold, given.reading !== undefined),
        { ...given, view },
      );
    const askOne = async (text: string, given: Given): Promise<Answer> => (await askAll([text], given))[0];

    let answers: Answer[] = [];
    if (!previous) answers = await askAll(questions, { reading });
    else for (const question of questions) answers.push(await followUp(question, previous, reading, askOne));
    if (page) await turnPage(answers, page, view.reader.kb);
    return answers;
  }

  thresholdFor(maxError: number): number {
    return this.parts.trust.thresholdFor(maxError);
  }

  async diagnose(questions: readonly LabelledQuestion[]): Promise<Diagnosis[]> {
    const names = signalNames(this.settings);
    const texts = questions.map(({ question }) => question);
    const diagnoses = await this.parts.inference.examine(texts, (text, finding, position): Diagnosis => {
      const answer = this.answer(text, finding, DEFAULT_THRESHOLD, false);
      const signals = Object.fromEntries(
        names.map((name, at) => [name, finding?.signals[at] ?? NO_CANDIDATE[name] ?? 0]),
      );
      if (!finding) return { answer, signals, hadCandidate: false, withoutSampling: null };

      const { subject, path } = questions[position];
      const [entity, key] = [this.kb.entity(subject), pathKey(path)];
      const best = finding.set.candidates[this.parts.inference.bestAtMean(finding.sampled)];
      return {
        answer,
        signals,
        hadCandidate: finding.field.candidates.some(
          (each) => each.entity === entity && pathKey(each.path) === key,
        ),
        withoutSampling: { subject: this.kb.value(best.entity).id, path: best.path },
      };
    });
    await turnPage(
      diagnoses.map(({ answer }) => answer),
      { limit: Infinity },
      this.kb,
    );
    return diagnoses;
  }

  timesTrainedOn(path: Path): number {
    return this.parts.inference.reader.options.usage.timesOfPath(path);
  }

  sharedWording(a: Path, b: Path): boolean {
    const [first, second] = [a, b]
      .map((path) => this.parts.inference.reader.options.paths.indexOf(path))
      .sort((x, y) => x - y);
    return this.parts.sharedWordings.some((pair) => pair[0] === first && pair[1] === second);
  }

  toFiles(): ModelFiles {
    return toFiles(this.parts);
  }

  dispose(): void {
    this.parts.inference.dispose();
  }

  private answer(text: string, finding: Finding | undefined, threshold: number, picked: boolean): Answer {
    const { trust } = this.parts;
    const { calibrated } = trust.data;
    if (finding?.isHidden)
      return decline(text, 'no-such-fact', 'The knowledge base has no such fact.', calibrated);
    if (finding) {
      const confidence = picked ? 1 : trust.confidence(finding.signals);
      return decide({ ...finding.evidence, confidence, calibrated }, threshold);
    }
    if (text.trim() === '') return decline(text, 'no-entity', 'The question is empty.', calibrated);
    if (isTooLong(text)) return decline(text, 'unsupported-question', TOO_LONG, calibrated);
    return decline(text, 'no-entity', NAMES_NOTHING, calibrated);
  }
}
