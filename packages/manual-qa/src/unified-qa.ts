import type { TextToText } from '@kbqa/checkpoints';
import { INSTRUCTION_PROMPTS, UNIFIED_QA_PROMPTS, type Prompts } from './unified-qa-prompts.js';
import { isSupported } from './unified-qa-support.js';

export { encodeUnifiedQa, type UnifiedQaFields } from './unified-qa-prompts.js';

export interface GeneratedAnswer {
  text: string;
  probability: number;
  /** Whether the context bears the text out. If not, the text must not be shown as an answer. */
  supported: boolean;
}

const LONGEST_ANSWER = 32;

/** The models learnt from questions that end as questions do. */
const punctuated = (question: string): string => question.trim().replace(/(?<=[\p{L}\p{N}])$/u, '?');

function softmax(scores: readonly number[]): number[] {
  const best = Math.max(...scores);
  const weights = scores.map((score) => Math.exp(score - best));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

/** Answers extractive, abstractive, yes/no and multiple-choice questions with one text-to-text model. */
export class UnifiedQa {
  private readonly prompts: Prompts;

  /** A checkpoint with "unifiedqa" in its name gets the paper's encoding, and any other gets instructions. */
  constructor(private readonly model: Pick<TextToText, 'name' | 'generate' | 'score'>) {
    this.prompts = /unified-?qa[^/\\]*[/\\]?$/i.test(model.name) ? UNIFIED_QA_PROMPTS : INSTRUCTION_PROMPTS;
  }

  async answer(question: string, context: string): Promise<GeneratedAnswer> {
    const input = this.prompts.answer(punctuated(question), context);
    const { text, probability } = await this.model.generate(input, { maxTokens: LONGEST_ANSWER });
    return { text, probability, supported: isSupported(text, question, context) };
  }

  /** The probability of yes. */
  async confirm(question: string, context: string): Promise<number> {
    const [yes, no] = await this.model.score(...this.prompts.confirm(punctuated(question), context));
    return softmax([yes - this.prompts.yesBias, no])[0];
  }

  /** The log odds that the context answers the question. */
  async judge(question: string, context: string): Promise<number> {
    const [yes, no] = await this.model.score(...this.prompts.judge(question, context));
    return yes - no;
  }

  /** The probability of each choice. The question may be a sentence for them to complete. */
  async choose(question: string, choices: readonly string[], context?: string): Promise<number[]> {
    return softmax(await this.model.score(...this.prompts.choose(question, choices, context)));
  }
}
