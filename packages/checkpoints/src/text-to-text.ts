import { encodePublished, type Decoding } from './decoding.js';
import { load } from './load.js';
import type { CheckpointSource, LoadOptions, TextToText } from './models.js';
import { argMax, logSumExp } from './softmax.js';
import { t5ConfigOf } from './t5-config.js';
import { encodeExported } from './t5-decoding.js';

const USUAL_OUTPUT_TOKENS = 64;

/** Outputs are scored together up to this many tokens, since each token has a logit for the whole vocabulary. */
const TOKENS_A_RUN = 128;

/** Loads an encoder-decoder, such as T5. */
export async function loadTextToText(
  source: CheckpointSource,
  options: LoadOptions = {},
): Promise<TextToText> {
  const { checkpoint, tokenizer, sessions, fingerprint, dispose } = await load(
    source,
    'text2text-generation',
    options,
  );
  const config = t5ConfigOf(checkpoint.config);
  const isPublished = sessions[0].outputNames.includes('last_hidden_state');
  const room = tokenizer.room(1);

  function encode(input: string): Promise<Decoding> {
    const tokens = tokenizer.encode(input);
    // A prompt's question comes first or last, so one that is too long is cut shortly before its end.
    if (tokens.length > room) tokens.splice(room - (room >> 2), tokens.length - room);
    const { ids } = tokenizer.single(tokens);
    return isPublished ? encodePublished(sessions, ids) : encodeExported(sessions, config, ids);
  }

  return {
    name: checkpoint.name,
    fingerprint,

    async generate(input, { maxTokens = USUAL_OUTPUT_TOKENS } = {}) {
      const decoding = await encode(input);
      const ids: number[] = [];
      let logProbability = 0;
      while (ids.length < maxTokens && ids.at(-1) !== config.eos_token_id) {
        const logits = await decoding.next(ids.at(-1) ?? config.decoder_start_token_id);
        const best = argMax(logits);
        logProbability += logits[best] - logSumExp(logits);
        ids.push(best);
      }
      return { text: tokenizer.decode(ids), probability: Math.exp(logProbability) };
    },

    async score(input, outputs) {
      if (outputs.length === 0) return [];
      const decoding = await encode(input);
      const scores: number[] = [];
      for (const targets of inRuns(
        outputs.map((output) => tokenizer.single(tokenizer.encode(output, room)).ids),
      )) {
        const rows = await decoding.follow(
          targets.map((ids) => [config.decoder_start_token_id, ...ids.slice(0, -1)]),
        );
        for (const ids of targets)
          scores.push(
            rows
              .splice(0, ids.length)
              .reduce((sum, logits, at) => sum + logits[ids[at]] - logSumExp(logits), 0),
          );
      }
      return scores;
    },

    dispose,
  };
}

function inRuns(sequences: number[][]): number[][][] {
  const runs: number[][][] = [];
  for (const sequence of sequences) {
    const last = runs.at(-1);
    if (last && last.flat().length + sequence.length <= TOKENS_A_RUN) last.push(sequence);
    else runs.push([sequence]);
  }
  return runs;
}
