import { setImmediate as nextTurn } from 'node:timers/promises';
import { Refusal } from './refusal.js';

/** How much is handed to a model at a time. */
interface Pace {
  /** The most in a batch. It holds the thread, so its size bounds how long any other request waits to be heard. */
  questions: number;
  batchesAtOnce: number;
}

/** A local model finishes one batch before the next starts. One that waits on a remote store does not. */
const IN_BATCHES: Pace = { questions: 256, batchesAtOnce: 8 };
/** For a slow model, where questions that ran together would all finish late. */
export const ONE_BY_ONE: Pace = { questions: 1, batchesAtOnce: 1 };

const BATCH_CHARACTERS = 20_000;
const TURNS_FOR_ARRIVALS = 256;

/** Questions of one request, few enough for one batch. */
interface Job<Answer> {
  questions: readonly string[];
  isAbandoned?: () => boolean;
  resolve: (answers: Answer[]) => void;
  reject: (error: unknown) => void;
}

/** The jobs that share their options, and so can share a batch. */
interface Lane<Answer, Options> {
  options: Options;
  jobs: Job<Answer>[];
}

interface Batching<Answer, Options> {
  askMany(questions: readonly string[], options: Options): Promise<Answer[]>;
}

/** How many of the first items fit in one batch. It is at least one. */
function countFitting<Item>(
  items: readonly Item[],
  most: number,
  questionsOf: (item: Item) => readonly string[],
): number {
  let [questions, characters] = [0, 0];
  const tooMany = items.findIndex((item) => {
    for (const question of questionsOf(item))
      [questions, characters] = [questions + 1, characters + question.length];
    return questions > most || characters > BATCH_CHARACTERS;
  });
  return tooMany === -1 ? items.length : Math.max(tooMany, 1);
}

/** Batches the questions that arrive in one turn of the event loop. It sets no timer to wait for more. */
export class QuestionQueue<Answer, Options> {
  /** Questions accepted and not yet answered. */
  waiting = 0;
  private readonly lanes = new Map<string | symbol, Lane<Answer, Options>>();
  private running = 0;
  private isScheduled = false;
  private isClientArriving = false;

  constructor(
    private readonly answerer: Batching<Answer, Options>,
    readonly capacity: number,
    private readonly onBatch: (answers: readonly Answer[]) => void,
    private readonly pace = IN_BATCHES,
  ) {}

  /** Questions whose client has gone by their turn are dropped, if `isAbandoned` tells of it. */
  async ask(questions: readonly string[], options: Options, isAbandoned?: () => boolean): Promise<Answer[]> {
    if (this.waiting + questions.length > this.capacity) {
      throw new Refusal(503, 'Too many questions are waiting. Try again in a moment.');
    }
    // With no batch to share, each request has its own lane, so that a long one holds up no other.
    const key = this.pace.questions === 1 ? Symbol() : JSON.stringify(options);
    const lane = this.lanes.get(key) ?? { options, jobs: [] };
    const parts: Promise<Answer[]>[] = [];
    for (let rest = questions; rest.length > 0;) {
      const some = rest.slice(
        0,
        countFitting(rest, this.pace.questions, (question) => [question]),
      );
      parts.push(
        new Promise((resolve, reject) => lane.jobs.push({ questions: some, isAbandoned, resolve, reject })),
      );
      rest = rest.slice(some.length);
      this.lanes.set(key, lane);
    }
    this.waiting += questions.length;
    this.schedule();
    return parts.length === 1 ? parts[0] : (await Promise.all(parts)).flat();
  }

  /**
   * Node accepts one connection a turn. With a batch in every turn, a crowd of new clients would be answered one by
   * one, and a health check would wait behind them all. So turns go to accepting for as long as clients arrive.
   */
  noteConnection(): void {
    this.isClientArriving = true;
  }

  /** One batch a turn, so that other requests are heard between batches. */
  private schedule(turnsToSpare = TURNS_FOR_ARRIVALS): void {
    if (this.isScheduled || this.lanes.size === 0 || this.running === this.pace.batchesAtOnce) return;
    this.isScheduled = true;
    setImmediate(() => {
      const yields = this.isClientArriving && turnsToSpare > 0;
      this.isScheduled = this.isClientArriving = false;
      if (yields) this.schedule(turnsToSpare - 1);
      else void this.runNext();
    });
  }

  private async runNext(): Promise<void> {
    const [[key, lane]] = this.lanes;
    const jobs = lane.jobs.splice(
      0,
      countFitting(lane.jobs, this.pace.questions, ({ questions }) => questions),
    );
    // Lanes take turns, so a busy one goes to the back.
    this.lanes.delete(key);
    if (lane.jobs.length > 0) this.lanes.set(key, lane);
    this.running++;
    this.schedule();
    await this.settle(jobs, lane.options);
    this.running--;
    this.schedule();
  }

  /** A batch that fails is halved, until each failure lies with the request that caused it. */
  private async settle(jobs: Job<Answer>[], options: Options): Promise<void> {
    const questions = jobs.flatMap((job) => job.questions);
    try {
      if (jobs.every((job) => job.isAbandoned?.())) throw new Refusal(499, 'The client has gone.');
      const answers = await this.answerer.askMany(questions, options);
      this.onBatch(answers);
      let next = 0;
      for (const job of jobs) job.resolve(answers.slice(next, (next += job.questions.length)));
    } catch (error) {
      if (jobs.length > 1) {
        await nextTurn();
        const half = jobs.length >> 1;
        await Promise.all([
          this.settle(jobs.slice(0, half), options),
          this.settle(jobs.slice(half), options),
        ]);
        return;
      }
      jobs[0].reject(error);
    }
    this.waiting -= questions.length;
  }
}
