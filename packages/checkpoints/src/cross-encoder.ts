import { InputError } from '@kbqa/kb-index';
import { load } from './load.js';
import type { CheckpointSource, CrossEncoder, LoadOptions } from './models.js';
import { inputsOf } from './session.js';

/** Loads a reranker. Where a pair is longer than it takes, the longer text is cut at the end. */
export async function loadCrossEncoder(
  source: CheckpointSource,
  options: LoadOptions = {},
): Promise<CrossEncoder> {
  const { checkpoint, tokenizer, sessions, fingerprint, dispose } = await load(
    source,
    'text-classification',
    options,
  );
  const room = tokenizer.room(2);

  async function scoreOne(question: number[], passage: string): Promise<number> {
    const second = tokenizer.encode(passage, room - Math.min(question.length, room >> 1));
    const first = question.slice(0, room - second.length);
    const { data } = (await sessions[0].run(inputsOf(tokenizer.pair(first, second)))).logits;
    if (data.length > 2)
      throw new InputError(`"${checkpoint.name}" has ${data.length} labels, but a reranker has one or two.`);
    return data.length === 1 ? data[0] : data[1] - data[0];
  }

  return {
    fingerprint,
    async score(question, passages) {
      const ids = tokenizer.encode(question, room);
      const scores: number[] = [];
      for (const passage of passages) scores.push(await scoreOne(ids, passage));
      return scores;
    },
    dispose,
  };
}
