// How often dense retrieval alone finds the right section first, before and after tuning with no labels.
//   tsx tools/benchmarks/adapt.ts --data DIR [--encoder NAME] [--no-cocondenser] [--threads N]
import { parseArgs } from 'node:util';
import { adapt, type Encoders } from '@kbqa/adaptation';
import { loadEmbedder } from '@kbqa/checkpoints';
import { readDocuments } from '@kbqa/manual-import/node';
import { ManualQa } from '@kbqa/manual-qa';
import { DEFAULT_CHECKPOINTS } from '@kbqa/manual-qa/node';
import { Retriever } from '@kbqa/passage-retrieval';
import { print } from './command.js';
import { documentsOf, readManualSet } from './manual-sets.js';

const SET = 'emanual/smart-tv';
const text = { type: 'string' } as const;
const { values } = parseArgs({
  options: { data: text, encoder: text, threads: text, 'no-cocondenser': { type: 'boolean' } },
});
const { data = '.', encoder = DEFAULT_CHECKPOINTS.encoder } = values;
const coCondenser = !values['no-cocondenser'];
const threads = values.threads ? Number(values.threads) : undefined;

const { documents } = await readDocuments([documentsOf(data, SET, '.')]);
const { sections } = (await ManualQa.build(documents)).retriever;
const { reported } = await readManualSet(data, SET);

async function firstRight(encoders: Encoders) {
  const retriever = await Retriever.build(sections, {
    encoder: await loadEmbedder(encoders.encoder, { threads }),
    passageEncoder: await loadEmbedder(encoders.passageEncoder ?? encoders.encoder, { threads }),
  });
  const right = { dense: 0, hybrid: 0 };
  for (const { question, relevant } of reported) {
    for (const method of ['dense', 'hybrid'] as const) {
      const [{ section }] = await retriever.search(question, { method });
      right[method] += Number(relevant.includes(section.id)) / reported.length;
    }
  }
  return right;
}

const start = process.cpuUsage();
const { encoders, ...report } = await adapt(sections, { encoder }, { coCondenser, threads });
const { user, system } = process.cpuUsage(start);
print({
  encoder,
  coCondenser,
  ...report,
  cpuSeconds: (user + system) / 1e6,
  peakMB: process.resourceUsage().maxRSS / 1000,
});
print({ before: await firstRight({ encoder }), after: encoders ? await firstRight(encoders) : 'not kept' });
