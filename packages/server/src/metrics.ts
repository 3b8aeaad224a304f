import type { FastifyInstance } from 'fastify';
import { Counter, exponentialBuckets, Gauge, Histogram, Registry } from 'prom-client';

export interface Counted {
  status: string;
  doubt: string | null;
  confidence: number;
}

/** One server's metrics. Every label comes from a fixed list, so no client can add a series or read a question. */
export class Metrics {
  readonly registry = new Registry();

  private readonly requests = new Histogram({
    name: 'kbqa_http_request_duration_seconds',
    help: 'Time from a request to its response.',
    labelNames: ['route', 'status'],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
    registers: [this.registry],
  });
  private readonly answers = new Counter({
    name: 'kbqa_answers_total',
    help: 'Questions, by verdict and doubt.',
    labelNames: ['status', 'doubt'],
    registers: [this.registry],
  });
  private readonly confidence = new Histogram({
    name: 'kbqa_confidence',
    help: 'Confidence of each question. A shift means that the questions have changed.',
    buckets: [0.1, 0.2, 0.4, 0.6, 0.8, 0.9, 0.95, 0.99],
    registers: [this.registry],
  });
  private readonly batches = new Histogram({
    name: 'kbqa_batch_questions',
    help: 'Questions that were answered together.',
    buckets: exponentialBuckets(1, 4, 5),
    registers: [this.registry],
  });

  constructor(app: FastifyInstance, waiting: () => number) {
    this.addGauge('kbqa_waiting_questions', 'Questions accepted and not yet answered.', waiting);
    // The client's default metrics start observers that outlive the server, so these are read directly.
    this.addGauge('process_resident_memory_bytes', 'Resident memory.', () => process.memoryUsage.rss());
    this.addGauge('nodejs_heap_size_used_bytes', 'Heap in use.', () => process.memoryUsage().heapUsed);
    const cpu: Counter = new Counter({
      name: 'process_cpu_seconds_total',
      help: 'CPU time of all threads.',
      registers: [this.registry],
      collect() {
        const { user, system } = process.cpuUsage();
        cpu.reset();
        cpu.inc((user + system) / 1e6);
      },
    });
    app.addHook('onResponse', (request, reply, done) => {
      const labels = { route: request.routeOptions.url ?? 'none', status: reply.statusCode };
      this.requests.observe(labels, reply.elapsedTime / 1000);
      done();
    });
  }

  countBatch(answers: readonly Counted[]): void {
    this.batches.observe(answers.length);
    for (const { status, doubt, confidence } of answers) {
      this.answers.inc({ status, doubt: doubt ?? 'none' });
      this.confidence.observe(confidence);
    }
  }

  private addGauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({
      name,
      help,
      registers: [this.registry],
      collect: () => gauge.set(read()),
    });
  }
}
