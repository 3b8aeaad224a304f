import type { Answer, AskOptions, ManualAnswer, ManualAskOptions } from '@kbqa/answerer';

export type AnyAnswer = Answer | ManualAnswer;

export interface AnyAnswerer {
  ask(question: string, options: AskOptions & ManualAskOptions): Promise<AnyAnswer>;
}

/** The options that settle an ambiguous answer each way, in the order in which the choices are numbered. */
export const settlementsOf = (answer: AnyAnswer): (AskOptions | ManualAskOptions)[] =>
  answer.rivals.map((at) =>
    'sources' in answer ? { source: answer.sources[at].id } : { reading: answer.readings[at] },
  );
