// Sets the throughput of `kbqa serve` beside the library's. With --minutes, it keeps the server under load instead,
// and follows its errors and memory. The questions are a data set's valid and train ones.
// Usage: serve.ts --model DIR --data DIR [--threads N] [--questions N] [--connections N] [--minutes N]
import { parseArgs } from 'node:util';
import { readSplit, timeAsking } from './asking.js';
import { print, quantile } from './command.js';
import { sendAll, startServer, type Request } from './serve-client.js';

const WARM_UP = 5000;
const BATCH = 256;
const SOAK_SAMPLES = 20;

const { values: options } = parseArgs({
  options: {
    model: { type: 'string' },
    data: { type: 'string' },
    // The load comes from this machine too, and needs a core.
    threads: { type: 'string', default: '1' },
    questions: { type: 'string', default: '30000' },
    connections: { type: 'string', default: '256' },
    minutes: { type: 'string' },
  },
});
const { model, data } = options;
if (!model || !data) throw new Error('Give --model DIR and --data DIR.');
const [threads, connections] = [Number(options.threads), Number(options.connections)];

const labelled = [...(await readSplit(data, 'valid')), ...(await readSplit(data, 'train'))];
const distinct = [...new Set(labelled.map(({ question }) => question))];
const warmUp = distinct.splice(-Math.min(WARM_UP, distinct.length >> 2));
const questions = distinct.slice(0, Number(options.questions));

const asSingles = (some: readonly string[]): Request[] => some.map((question) => ['/ask', { question }]);
const asBatches = (some: readonly string[]): Request[] =>
  Array.from({ length: Math.ceil(some.length / BATCH) }, (_, at) => [
    '/batch',
    { questions: some.slice(at * BATCH, (at + 1) * BATCH) },
  ]);

if (options.minutes) await soak(model, Number(options.minutes));
else await compare(model);

async function compare(folder: string): Promise<void> {
  const { batchQuestionsPerSecond: library } = await timeAsking(folder, threads, warmUp, questions, 0);
  print({ way: 'library', threads, questions: questions.length, questionsPerSecond: library });

  for (const [way, toRequests, clients] of [
    ['/batch', asBatches, 4],
    ['/ask', asSingles, connections],
  ] as const) {
    // A fresh server has met none of the questions.
    const server = await startServer(folder, threads);
    const send = async (some: readonly string[]) => {
      const times: number[] = [];
      await sendAll(server.port, clients, toRequests(some).values(), (status, milliseconds) => {
        if (status !== 200) throw new Error(`${way} answered ${status}.`);
        times.push(milliseconds);
      });
      return times;
    };
    await send(warmUp);
    const cpuBefore = await server.metric('process_cpu_seconds_total');
    const start = performance.now();
    const times = await send(questions);
    const questionsPerSecond = (1000 * questions.length) / (performance.now() - start);
    const cpuSeconds = (await server.metric('process_cpu_seconds_total')) - cpuBefore;
    print({
      way,
      connections: clients,
      questionsPerSecond,
      shareOfLibrary: questionsPerSecond / library,
      serverCpuMsPerQuestion: (1000 * cpuSeconds) / questions.length,
      latencyMsP50: quantile(times, 0.5),
      latencyMsP99: quantile(times, 0.99),
    });
    await server.stop();
  }
}

/** Mostly single questions, with batches, name suggestions and health checks among them. */
function* mixedLoad(deadline: number): Generator<Request> {
  for (let turn = 0; performance.now() < deadline; turn++) {
    const at = turn % distinct.length;
    if (turn % 500 === 0) yield ['/batch', { questions: distinct.slice(at, at + 100) }];
    else if (turn % 100 === 1) yield ['/health'];
    else if (turn % 20 === 2) yield [`/names?q=${encodeURIComponent([...distinct[at]].slice(-4).join(''))}`];
    else yield ['/ask', { question: distinct[at] }];
  }
}

async function soak(folder: string, minutes: number): Promise<void> {
  const server = await startServer(folder, threads);
  const start = performance.now();
  const totals = { requests: 0, errors: 0 };
  const residentMB: number[] = [];
  const sample = async () => {
    residentMB.push((await server.metric('process_resident_memory_bytes')) / 1e6);
    const heapMB = (await server.metric('nodejs_heap_size_used_bytes')) / 1e6;
    print({ seconds: (performance.now() - start) / 1000, ...totals, residentMB: residentMB.at(-1), heapMB });
  };
  const sampling = setInterval(() => void sample(), (minutes * 60_000) / SOAK_SAMPLES);
  await sendAll(server.port, connections, mixedLoad(start + minutes * 60_000), (status) => {
    totals.requests++;
    if (status !== 200) totals.errors++;
  });
  clearInterval(sampling);
  await sample();
  await server.stop();

  // Medians, since memory rises and falls with each collection.
  const residentMBByQuarter = [0, 1, 2, 3].map((quarter) =>
    quantile(
      residentMB.slice((quarter * residentMB.length) / 4, ((quarter + 1) * residentMB.length) / 4),
      0.5,
    ),
  );
  print({ minutes, ...totals, residentMBByQuarter });
  process.exitCode = totals.errors > 0 ? 1 : 0;
}
