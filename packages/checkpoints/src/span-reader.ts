import { load } from './load.js';
import type { CheckpointSource, LoadOptions, Span, SpanReader } from './models.js';
import { inputsOf } from './session.js';
import { logSumExp } from './softmax.js';

/** The lengths, in tokens, that readers are trained with on SQuAD. */
const WINDOW = 384;
const OVERLAP = 128;
const LONGEST_QUESTION = 64;
const LONGEST_ANSWER = 30;

/** A token, with the place of the whole word that it is part of. */
interface Token {
  id: number;
  start: number;
  end: number;
}

/** Loads an extractive reader. A long passage is read in windows that overlap. */
export async function loadSpanReader(
  source: CheckpointSource,
  options: LoadOptions = {},
): Promise<SpanReader> {
  const { tokenizer, sessions, fingerprint, dispose } = await load(source, 'question-answering', options);
  const room = tokenizer.room(2, WINDOW);

  async function readWindow(question: number[], tokens: Token[], passage: string): Promise<Span | undefined> {
    const sequence = tokenizer.pair(
      question,
      tokens.map(({ id }) => id),
    );
    const outputs = await sessions[0].run(inputsOf(sequence));
    const [starts, ends] = [outputs.start_logits, outputs.end_logits].map(({ data }) => {
      const logits = data.subarray(sequence.offset, sequence.offset + tokens.length);
      // The first token stands for "no answer", so it keeps its share of the probability.
      return { logits, total: logSumExp(Float32Array.of(data[0], ...logits)) };
    });
    const best = bestSpan(tokens, starts.logits, ends.logits);
    if (!best) return undefined;
    const probability = Math.exp(best.logit - starts.total - ends.total);
    return { text: passage.slice(best.start, best.end), ...best, probability };
  }

  return {
    fingerprint,
    async read(question, passage) {
      const asked = tokenizer.encode(question, Math.min(LONGEST_QUESTION, room >> 1));
      const tokens = tokenizer
        .words(passage)
        .flatMap(({ ids, start, end }) => ids.map((id) => ({ id, start, end })));
      const size = room - asked.length;
      const overlap = Math.min(OVERLAP, size >> 1);
      let best: Span | undefined;
      for (let first = 0, read = 0; read < tokens.length; first = read - overlap) {
        read = first + size;
        const span = await readWindow(asked, tokens.slice(first, read), passage);
        if (span && span.logit > (best?.logit ?? -Infinity)) best = span;
      }
      return best;
    },
    dispose,
  };
}

function bestSpan(tokens: Token[], starts: Float32Array, ends: Float32Array) {
  // Some tokenizers have tokens for white space.
  const isBlank = (at: number): boolean => tokens[at].start === tokens[at].end;
  let best: Pick<Span, 'start' | 'end' | 'logit'> | undefined;
  for (let first = 0; first < tokens.length; first++)
    for (let last = first; last < Math.min(tokens.length, first + LONGEST_ANSWER); last++) {
      const logit = starts[first] + ends[last];
      if (logit > (best?.logit ?? -Infinity) && !isBlank(first) && !isBlank(last))
        best = { start: tokens[first].start, end: tokens[last].end, logit };
    }
  return best;
}
