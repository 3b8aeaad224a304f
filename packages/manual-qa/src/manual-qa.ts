import {
  nameKey,
  namesOf,
  Trust,
  type ManualAnswer,
  type ManualAnswerer,
  type ManualAskOptions,
  type ManualOverview,
  type ManualQuestion,
  type ModelFiles,
  type Source,
  type TrustData,
} from '@kbqa/answerer';
import { InputError } from '@kbqa/kb-index';
import type { Document } from '@kbqa/manual-import';
import { Retriever } from '@kbqa/passage-retrieval';
import { calibrate, type Listeners } from './calibration.js';
import { draftOf, type Draft } from './draft.js';
import { exampleQuestions } from './examples.js';
import { joinParts } from './join-parts.js';
import { citationOf, sectionsOf, type ManualSection } from './manual-section.js';
import { isReadable } from './question-form.js';
import type { Readers } from './readers.js';
import { priorTrust, signalsOf } from './signals.js';
import { readJson, writeJson } from './stored-json.js';
import { decide, MANUAL_THRESHOLD } from './verdict.js';

export interface BuildOptions extends Readers, Listeners {
  /** They calibrate the confidence, and certify error rates. */
  questions?: readonly ManualQuestion[];
  /** The files of an earlier build. Its vectors are reused, and so are its questions unless others are given. */
  previous?: ModelFiles;
  /** Hears of each labelled question that is left out because it names no section. */
  onMisfit?: (label: ManualQuestion) => void;
}

interface Stored {
  documents: ManualOverview['documents'];
  questions: readonly ManualQuestion[];
  /** Absent without questions. */
  trust?: TrustData;
}

/** The sections are stored as one JSON text, of up to three times their size, and a string holds 500 million. */
const MOST_CHARACTERS = 100_000_000;
const FILE = 'manual.json';
const REMEDY = 'Give them with --questions, and index the manual again.';

/** Answers questions from documents, with the models that it is given. */
export class ManualQa implements ManualAnswerer {
  readonly kind = 'manual';
  #byName: Map<string, ManualSection[]> | undefined;
  #trust: Trust | undefined;

  private constructor(
    readonly retriever: Retriever<ManualSection>,
    private readonly readers: Readers,
    private readonly stored: Stored,
  ) {}

  static build(documents: readonly Document[], options: BuildOptions = {}): Promise<ManualQa> {
    const listed = documents.map(({ name, title, sections }) => ({
      name,
      title,
      sections: sections.filter(({ blocks }) => blocks.length > 0).length,
    }));
    return ManualQa.index(sectionsOf(documents), listed, options);
  }

  static async fromFiles(files: ModelFiles, readers: Readers = {}): Promise<ManualQa> {
    const stored = readJson<Stored>(files, FILE);
    return new ManualQa(await Retriever.fromFiles(files, readers), readers, stored);
  }

  private static async index(
    sections: readonly ManualSection[],
    documents: Stored['documents'],
    options: BuildOptions,
  ): Promise<ManualQa> {
    const { questions, previous, onMisfit, onProgress, signal, ...readers } = options;
    if (sections.length === 0) throw new InputError('There is no text in these documents.');
    if (sections.reduce((sum, { text }) => sum + text.length, 0) > MOST_CHARACTERS) {
      throw new InputError(
        'These documents hold over 100 million characters, which is the limit. Make several models.',
      );
    }
    const names = new Set(sections.flatMap((section) => namesOf(citationOf(section))));
    const fits = ({ relevant }: ManualQuestion) =>
      relevant.length === 0 || relevant.some((name) => names.has(nameKey(name)));
    const given = questions ?? (previous ? readJson<Stored>(previous, FILE).questions : []);
    // Earlier labels that mostly name no section were for another manual.
    const fitting = given.filter(fits);
    const isMisfit = 2 * fitting.length < given.length;
    if (isMisfit && questions) {
      const [name] = questions.find((question) => !fits(question))!.relevant;
      throw new InputError(
        `Most labelled questions name no section here, such as "${name}". Name each by its id, heading or file.`,
      );
    }

    for (const label of isMisfit ? [] : given) if (!fits(label)) onMisfit?.(label);

    const retriever = await Retriever.build(sections, { ...readers, previous, onProgress, signal });
    const stored: Stored = { documents, questions: isMisfit ? [] : fitting };
    const model = new ManualQa(retriever, readers, stored);
    const prior = priorTrust(readers);
    const trust = await calibrate(prior, stored.questions, (question) => model.draftsOf(question), {
      onProgress,
      signal,
    });
    if (stored.questions.length > 0) stored.trust = trust.data;
    return model;
  }

  /** The same sections and questions with other models. The certificate is worked out again. */
  rebuild(options: Omit<BuildOptions, 'previous'>): Promise<ManualQa> {
    return ManualQa.index(this.retriever.sections, this.stored.documents, {
      ...options,
      previous: this.toFiles(),
    });
  }

  toFiles(): ModelFiles {
    return { ...this.retriever.toFiles(), ...writeJson(FILE, this.stored) };
  }

  get documents(): Stored['documents'] {
    return this.stored.documents;
  }

  /** The labelled questions that stand behind the confidence. */
  get questions(): readonly ManualQuestion[] {
    return this.stored.questions;
  }

  get calibrated(): boolean {
    return this.trust.data.calibrated;
  }

  async ask(question: string, { maxError, source }: ManualAskOptions = {}): Promise<ManualAnswer> {
    const { trust, calibrated } = this;
    const judgement = { calibrated, threshold: this.threshold(maxError) };
    const drafts = await this.draftsOf(question, source);
    return joinParts(
      question,
      drafts.map((draft) =>
        decide(draft, {
          ...judgement,
          confidence: draft.reading ? trust.confidence(signalsOf(draft.signs)) : 0,
        }),
      ),
    );
  }

  async askMany(questions: readonly string[], options?: ManualAskOptions): Promise<ManualAnswer[]> {
    const answers: ManualAnswer[] = [];
    for (const question of questions) answers.push(await this.ask(question, options));
    return answers;
  }

  thresholdFor(maxError: number): number {
    return this.trust.thresholdFor(maxError);
  }

  async overview({ maxError }: Pick<ManualAskOptions, 'maxError'> = {}): Promise<ManualOverview> {
    return {
      documents: this.documents,
      ...this.trust.summaryAt(this.threshold(maxError)),
      examples: await exampleQuestions(this.retriever.sections, (question) =>
        this.ask(question, { maxError }),
      ),
    };
  }

  sections(name: string): Omit<Source, 'probability'>[] {
    if (!this.#byName) {
      this.#byName = new Map();
      for (const section of this.retriever.sections) {
        for (const key of new Set(namesOf(citationOf(section)))) {
          if (!this.#byName.get(key)?.push(section)) this.#byName.set(key, [section]);
        }
      }
    }
    return (this.#byName.get(nameKey(name)) ?? []).map(citationOf);
  }

  /** What is found and read for each part of a question, before the verdict. */
  async draftsOf(question: string, source?: string): Promise<Draft[]> {
    const { retriever, readers } = this;
    const findings = isReadable(question) ? await retriever.gather(question) : [{ question, hits: [] }];
    const drafts: Draft[] = [];
    for (const finding of findings) drafts.push(await draftOf(finding, retriever, readers));
    if (source === undefined) return drafts;

    // Of a compound question, the choice settles the part that offered it.
    const offers = ({ rivals, sources }: Draft) => rivals.some((at) => sources[at].id === source);
    const part = drafts.some(offers)
      ? drafts.findIndex(offers)
      : findings.findIndex(({ hits }) => hits.some(({ section }) => section.id === source));
    if (part === -1) throw new InputError(`"${source}" is not among this question's sources.`);
    return drafts.with(part, await draftOf(findings[part], retriever, readers, source));
  }

  private get trust(): Trust {
    return (this.#trust ??= new Trust(this.stored.trust ?? priorTrust(this.readers).data, REMEDY));
  }

  private threshold(maxError: number | undefined): number {
    return maxError === undefined ? MANUAL_THRESHOLD : this.thresholdFor(maxError);
  }
}
