import { parseQuestion, sight, type Glossary } from '@kbqa/candidate-gen';
import { predicateOf, type KnowledgeBase, type LabelledQuestion, type Path } from '@kbqa/kb-index';
import { centreOf, dot, withoutName, type Embeddings } from './embeddings.js';
import type { LoadOptions } from './sentence-encoder.js';

/** Each step is described by this many questions, or by fewer where there are many steps. */
const QUESTIONS = { ofStep: 24, leastOfStep: 4, inAll: 4000 };
const MOST_WORDINGS = 8;

/** Words with nothing in common. */
const UNRELATED = 'river salary violin tuesday angry molecule borrow kitchen election purple'.split(' ');

/** What an adviser learns from. */
export interface Syllabus {
  kb: Pick<KnowledgeBase, 'predicates' | 'names' | 'entity'>;
  paths: readonly Path[];
  glossary?: Glossary;
  /** Training questions. The first ones of each step are used. */
  questions: readonly LabelledQuestion[];
}

/** How people ask for one step. */
interface Prototype {
  /** The centre of its training questions. */
  question: Float32Array;
  /** Its label and its other own wordings. */
  wordings: Float32Array[];
}

export interface Prototypes {
  steps: Map<string, Prototype>;
  /** The cosine of unrelated words. It differs widely between encoders, so closeness is measured from it. */
  floor: number;
}

export async function learnPrototypes(
  embeddings: Embeddings,
  syllabus: Syllabus,
  { onProgress, signal }: LoadOptions,
): Promise<Prototypes> {
  const { kb, glossary } = syllabus;
  const labels = new Map(kb.predicates.map(({ id, label }) => [id, label]));
  const questions = questionsOfSteps(syllabus);
  const steps = new Map<string, Prototype>();
  for (const [step, texts] of questions) {
    signal?.throwIfAborted();
    const label = labels.get(predicateOf(step)) ?? predicateOf(step);
    const own = glossary?.steps[step]?.own ?? [];
    steps.set(step, {
      question: centreOf(await embeddings.of(texts.size > 0 ? texts : [label])),
      wordings: await embeddings.of([...new Set([label, ...own])].slice(0, MOST_WORDINGS)),
    });
    onProgress?.({ stage: 'Embedding questions', done: steps.size, total: questions.size });
  }
  const unrelated = await embeddings.of(UNRELATED);
  const cosines = unrelated.flatMap((a, at) => unrelated.slice(0, at).map((b) => dot(a, b)));
  return { steps, floor: cosines.reduce((sum, cosine) => sum + cosine) / cosines.length };
}

function questionsOfSteps({ kb, paths, questions }: Syllabus): Map<string, Set<string>> {
  const texts = new Map(paths.flat().map((step) => [step, new Set<string>()]));
  const most = Math.max(QUESTIONS.leastOfStep, Math.min(QUESTIONS.ofStep, QUESTIONS.inAll / texts.size));
  for (const label of questions) {
    const ofStep = label.path.length === 1 ? texts.get(label.path[0]) : undefined;
    const subject = kb.entity(label.subject);
    if (!ofStep || ofStep.size >= most || subject === undefined) continue;
    const question = parseQuestion(label.question);
    const sighting = sight(question, { subject, path: label.path }, kb.names);
    if (sighting) ofStep.add(withoutName(question, sighting.mention));
  }
  return texts;
}
