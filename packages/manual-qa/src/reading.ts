import type { AnswerType } from '@kbqa/answerer';
import { withTitle, type Hit, type Retriever } from '@kbqa/passage-retrieval';
import { hasAmount, hasMeasure } from './amounts.js';
import { excerptOf, type Excerpt } from './excerpt.js';
import { isProcedure, type ManualSection } from './manual-section.js';
import { formOf, wantsSpan, wantsSteps, type Form } from './question-form.js';
import { readConfirmation } from './read-confirmation.js';
import { readSpan } from './read-span.js';
import { askTable, cellFor, needsEveryRow } from './read-table.js';
import type { Readers, ShortAnswer } from './readers.js';
import { quote, unitsOf, wordCount, type Unit } from './units.js';

export interface Quotation extends Excerpt {
  section: ManualSection;
  /** All the section's units. */
  all: Unit[];
}

/** What one section says to one question. */
export interface Reading {
  type: AnswerType;
  /** From the section itself, then from any to which it sends its reader. */
  quotations: Quotation[];
  short?: ShortAnswer;
  /** The chance that the section is read rightly. */
  certainty: number;
  /** Whether the question wants the steps, even if a word answers it. */
  wantsSteps: boolean;
  /** Whether the question asks for something, such as a number, that the section plainly lacks. */
  lacksAnswer: boolean;
}

/** A reader is distracted by more, and slower. */
const CONTEXT_WORDS = 130;
/** An excerpt that is longer than this answers for itself, and its references are further reading. */
const POINTER_WORDS = 60;
const MOST_FOLLOWED = 2;
/** Where no span could be found for a question that wants one, the quoted text is less likely to hold it. */
const WITHOUT_ITS_SPAN = 0.7;

/** Reads sections for one question. */
export class SectionReader {
  readonly form: Form;
  readonly coverageOf: (text: string) => number;

  constructor(
    private readonly question: string,
    private readonly retriever: Retriever<ManualSection>,
    private readonly readers: Readers,
  ) {
    this.form = formOf(question);
    this.coverageOf = retriever.coverage(question);
  }

  async read(hit: Hit<ManualSection>): Promise<Reading> {
    const { form, question } = this;
    const own = await this.quote(
      hit.section,
      hit.passages.map(({ text }) => text),
    );
    const quotations = [own];
    for (const target of this.secondSteps(own, hit)) quotations.push(await this.quote(target, [], true));

    const short = await this.shortAnswer(quotations);
    const hasList = quotations.some(({ list }) => list);
    // The items of a list, or the rows of a table, can be counted by whoever sees them.
    const showsAmount = ({ units, focus, list, best }: Excerpt) =>
      hasMeasure(quote(units), question) &&
      (hasAmount(quote(focus).replace(/^\d+\. /gm, '')) ||
        list?.ordered === false ||
        best.block.kind === 'table');
    const takesComparing =
      wantsSpan(form) && own.best.block.kind === 'table' && needsEveryRow(question, own.best.text);
    return {
      type: short ? (form === 'confirmation' ? form : 'factoid') : hasList ? 'list' : 'descriptive',
      quotations,
      short,
      certainty: short?.certainty ?? (form === 'amount' || form === 'fact' ? WITHOUT_ITS_SPAN : 1),
      wantsSteps: wantsSteps(form, question),
      lacksAnswer: !short && (takesComparing || (form === 'amount' && !quotations.some(showsAmount))),
    };
  }

  private async quote(section: ManualSection, found: string[], isReferredTo = false): Promise<Quotation> {
    const { question, form, coverageOf } = this;
    const all = await unitsOf(section, {
      question,
      coverageOf,
      found,
      wantsAmount: form === 'amount',
      reranker: this.readers.reranker,
    });
    // Whoever is sent to a section for what to do is meant to read all of it.
    const coverageWith = (text: string) =>
      isReferredTo && !wantsSpan(form) ? 1 : coverageOf(`${section.headings.at(-1) ?? ''} ${text}`);
    const steps = wantsSteps(form, question) || isReferredTo;
    return { ...excerptOf(section, all, { form, steps, coverageWith }), section, all };
  }

  /** Sections that a step or the best sentence depends on, or to which a short excerpt merely points. */
  private secondSteps({ units, best, list }: Excerpt, hit: Hit<ManualSection>): ManualSection[] {
    const isPointer = !list?.ordered && wordCount(units) <= POINTER_WORDS;
    const next = units.at(units.indexOf(best) + 1);
    const needed = units.filter(
      (unit) =>
        isPointer || unit === best || isProcedure(unit.block) || (unit === next && unit.block === best.block),
    );
    const isAside = ({ text }: Unit) =>
      /\bfor (?:more|further|additional)\b|\bsee also\b/i.test(text) && units.length > 2;
    return this.retriever
      .referencesIn(quote(needed.filter((unit) => !isAside(unit))), hit)
      .slice(0, MOST_FOLLOWED);
  }

  private async shortAnswer(quotations: readonly Quotation[]): Promise<ShortAnswer | undefined> {
    const { question, form, readers } = this;
    const { best, section, focus } = quotations.reduce((a, b) => (b.best.score > a.best.score ? b : a));
    const context = quotations.flatMap((quotation) =>
      contextOf(quotation, CONTEXT_WORDS / quotations.length),
    );
    if (form === 'confirmation') {
      const passage = withTitle({ title: section.headings.at(-1) }, context.join('\n'));
      return readConfirmation(
        question,
        passage,
        [best, ...focus].map(({ text }) => text),
        readers,
      );
    }
    if (best.block.kind === 'table' && (wantsSpan(form) || form === 'list')) {
      const ofTable = readers.tableReader && (await askTable(question, best.block, readers.tableReader));
      if (ofTable) return ofTable;
      if (
        focus.filter(({ block }) => block.kind === 'table').length > 1 ||
        needsEveryRow(question, best.text)
      )
        return undefined;
      const cell = cellFor(question, best.block, best.place);
      if (cell) return cell;
    }
    return wantsSpan(form)
      ? readSpan(question, form, best.block.kind === 'table' ? [best.text] : context, readers)
      : undefined;
  }
}

/** The best units and the neighbours of the very best, in the manual's order. */
function contextOf({ all, best }: Quotation, most: number): string[] {
  const at = all.indexOf(best);
  const neighbours = best.block.kind === 'table' ? [] : all.slice(Math.max(0, at - 1), at + 2);
  const byScore = all.filter(({ score }) => score > -Infinity).sort((a, b) => b.score - a.score);
  const chosen = new Set([best]);
  for (const unit of [...byScore.slice(0, 2), ...neighbours, ...byScore]) {
    if (wordCount([...chosen]) + unit.words <= most) chosen.add(unit);
  }
  return all.filter((unit) => chosen.has(unit)).map(({ text }) => text);
}
