import { InputError, type KbIndex } from '@kbqa/kb-index';
import { splitAtAnd, splitQuestion } from './compound.js';
import { expand } from './expansion.js';
import { fuse, weightOf } from './fusion.js';
import { packIndex, unpackIndex, type IndexFiles } from './index-files.js';
import type { Listeners, Models } from './models.js';
import { embedPassages, indexWords, type PassageIndex } from './passage-index.js';
import { withTitle, type Section } from './passages.js';
import { rank, type Hit } from './ranking.js';
import { References } from './references.js';
import { termsOf } from './terms.js';

export interface RetrieverOptions extends Models {
  /** Its other names for things, and their related parts, join each search. */
  kb?: KbIndex;
}

export interface BuildOptions extends RetrieverOptions, Listeners {
  /** The files of an earlier index. Passages that it has are not embedded again. */
  previous?: IndexFiles;
}

export interface SearchOptions {
  /** How many sections to give. The default is 10. */
  limit?: number;
  /** The default fuses the two, and reranks if there is a reranker. */
  method?: 'hybrid' | 'bm25' | 'dense';
}

/** What was found for one part of a question. */
export interface Finding<S extends Section = Section> {
  /** The part, restated to stand on its own, and in the manual's names for things. */
  question: string;
  hits: Hit<S>[];
  /** The sections to which the best passage sends its reader. */
  references: S[];
}

/** What all the related parts together count for, where one of the question's own terms counts for 1. */
const RELATED_WEIGHT = 0.5;
/** Below this share of a side of an "and", a section leaves that side unanswered. */
const COVERS_A_SIDE = 0.5;

/** Searches sections by their passages. It keeps whatever other fields the sections have. */
export class Retriever<S extends Section = Section> {
  #references: References | undefined;

  private constructor(
    private readonly index: PassageIndex<S>,
    private readonly options: RetrieverOptions,
    /** How many passages had to be embedded to build it. */
    readonly embedded = 0,
  ) {}

  static async build<S extends Section>(
    sections: readonly S[],
    options: BuildOptions = {},
  ): Promise<Retriever<S>> {
    const { previous, onProgress, signal, ...kept } = options;
    const encoder = passageEncoderOf(kept);
    const index = indexWords(sections);
    if (!encoder) return new Retriever(index, kept);
    const earlier = previous && (await unpackIndex(previous));
    const { vectors, embedded } = await embedPassages(index, encoder, {
      previous: earlier,
      onProgress,
      signal,
    });
    return new Retriever({ ...index, dense: { fingerprint: encoder.fingerprint, vectors } }, kept, embedded);
  }

  static async fromFiles<S extends Section>(
    files: IndexFiles,
    options: RetrieverOptions = {},
  ): Promise<Retriever<S>> {
    const index = await unpackIndex<S>(files);
    const encoder = passageEncoderOf(options);
    if (encoder && encoder.fingerprint !== index.dense?.fingerprint) {
      throw new InputError(
        'The passages were not embedded by this encoder, or it has changed. Index them again.',
      );
    }
    return new Retriever(index, options);
  }

  toFiles(): IndexFiles {
    return packIndex(this.index);
  }

  get sections(): readonly S[] {
    return this.index.sections;
  }

  get passageCount(): number {
    return this.index.places.owners.length;
  }

  /** The best sections for the question as a whole. */
  async search(question: string, options: SearchOptions = {}): Promise<Hit<S>[]> {
    return (await this.find(question, options)).hits;
  }

  /** All that an answer needs: the sections for each part of a question, and those to which they refer. */
  async gather(question: string, options: SearchOptions = {}): Promise<Finding<S>[]> {
    const findAll = async (parts: readonly string[]) => {
      const findings: Finding<S>[] = [];
      for (const part of parts) findings.push(await this.find(part, options));
      return findings;
    };
    const findings = await findAll(splitQuestion(question));
    const best = findings[0].hits.at(0)?.section;
    if (findings.length > 1 || !best) return findings;

    // "Date and time" may be one topic or two. They are two if the best section has one, and the other is elsewhere.
    const sides = splitAtAnd(findings[0].question);
    const has = (section: S, side: string) =>
      this.coverage(side)(withTitle(section, section.text)) >= COVERS_A_SIDE;
    if (!sides.every(({ side }) => this.uses(side)) || sides.every(({ side }) => has(best, side)))
      return findings;
    const apart = await findAll(sides.map((side) => side.question));
    return apart.every(({ hits }, at) => hits.length > 0 && has(hits[0].section, sides[at].side))
      ? apart
      : findings;
  }

  /** The sections to which a part of a hit's text sends its reader, as "see Factory reset" does. */
  referencesIn(text: string, { position }: Pick<Hit, 'position'>): S[] {
    this.#references ??= new References(this.sections);
    return this.#references.in(text, position).map((target) => this.sections[target]);
  }

  /** Measures how much of the question a text has, from 0 to 1. Rare words count for more. */
  coverage(question: string): (text: string) => number {
    const { byPassage } = this.index;
    const query = byPassage.queryOf(question);
    const whole = weightOf(query, byPassage) || 1;
    return (text) => {
      const terms = new Set(termsOf(text));
      return weightOf(new Map([...query].filter(([term]) => terms.has(term))), byPassage) / whole;
    };
  }

  /** The share of the question's terms that no section has, even respelt. */
  unknownShare(question: string): number {
    const { byPassage } = this.index;
    let [unknown, all] = [0, 0];
    for (const [term, weight] of byPassage.queryOf(question)) {
      all += weight;
      if (byPassage.frequency(term) === 0) unknown += weight;
    }
    return all > 0 ? unknown / all : 1;
  }

  private uses(name: string): boolean {
    const terms = termsOf(name);
    return terms.length > 0 && terms.every((term) => this.index.byPassage.frequency(term) > 0);
  }

  private async find(asked: string, { limit = 10, method = 'hybrid' }: SearchOptions): Promise<Finding<S>> {
    const { index } = this;
    const { encoder, reranker, kb } = this.options;
    if (method === 'dense' && !encoder) throw new InputError('A dense search needs an encoder.');
    const { question, related } = kb
      ? expand(asked, kb, (name) => this.uses(name))
      : { question: asked, related: [] };
    const query = new Map([
      ...related.flatMap(termsOf).map((term) => [term, RELATED_WEIGHT / Math.sqrt(related.length)] as const),
      ...index.byPassage.queryOf(question),
    ]);
    const vector = method === 'bm25' ? undefined : (await encoder?.embed([question], 'question'))?.[0];
    const hits = await rank(index, question, fuse(index, method === 'dense' ? new Map() : query, vector), {
      limit,
      ...(method === 'hybrid' && { reranker, coverageOf: this.coverage(question) }),
      above: vector ? undefined : 0,
    });
    return {
      question,
      hits,
      references: hits.length > 0 ? this.referencesIn(hits[0].passages[0].text, hits[0]) : [],
    };
  }
}

function passageEncoderOf({ encoder, passageEncoder = encoder }: Models): Models['encoder'] {
  if (passageEncoder && passageEncoder.dimension !== encoder?.dimension) {
    throw new InputError(
      encoder
        ? `The two encoders do not fit: their vectors have ${encoder.dimension} and ${passageEncoder.dimension} numbers.`
        : 'A passage encoder needs an encoder for the questions beside it.',
    );
  }
  return passageEncoder;
}
