// nDCG@10 of each way to search, on a retrieval set such as scifact.
//   tsx tools/benchmarks/retrieval.ts --data DIR --set scifact [--split test] [--threads N]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadCrossEncoder, loadEmbedder } from '@kbqa/checkpoints';
import { ndcgAt } from '@kbqa/eval-harness';
import { DEFAULT_CHECKPOINTS } from '@kbqa/manual-qa/node';
import { Retriever } from '@kbqa/passage-retrieval';
import { print } from './command.js';
import { readRetrievalSet } from './text-sets.js';

const text = { type: 'string' } as const;
const { values } = parseArgs({ options: { data: text, set: text, split: text, threads: text } });
const { data = '.', set = 'scifact', split = 'test' } = values;
const options = { threads: values.threads ? Number(values.threads) : undefined };

const { corpus, questions } = readRetrievalSet(join(data, 'text', set));
const asked = questions.filter((question) => question.split === split);
const encoder = await loadEmbedder(DEFAULT_CHECKPOINTS.encoder, options);
const fused = await Retriever.build(corpus, { encoder });
const reranker = await loadCrossEncoder(DEFAULT_CHECKPOINTS.reranker, options);
const reranked = await Retriever.fromFiles(fused.toFiles(), { encoder, reranker });

for (const [name, retriever, method] of [
  ['bm25', fused, 'bm25'],
  ['dense', fused, 'dense'],
  ['fused', fused, 'hybrid'],
  ['reranked', reranked, 'hybrid'],
] as const) {
  let sum = 0;
  for (const { question, relevant } of asked) {
    const hits = await retriever.search(question, { method });
    sum += ndcgAt(
      10,
      hits.map(({ section }) => section.id),
      relevant,
    );
  }
  print({ set, split, questions: asked.length, search: name, ndcgAt10: sum / asked.length });
}
