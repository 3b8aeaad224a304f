import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Answer, Answerer, AskOptions } from '@kbqa/answerer';
import { Refusal } from './refusal.js';

/** A batch holds the thread, so its size bounds how long any other request waits to be heard. */
const BATCH = { questions: 256, characters: 20_000 };
/** A local model finishes one batch before the next starts. One that waits on a remote store does not. */
const BATCHES_AT_ONCE = 8;

/** Questions of one request, few enough for one batch. */
interface Job {
  questions: readonly string[];
  resolve: (answers: Answer[]) => void;
  reject: (error: unknown) => void;
}

/** The jobs that share their options, and so can share a batch. */
interface Lane {
  options: AskOptions;
  jobs: Job[];
}

/** How many of the first items fit in one batch. It is at least one. */
function countFitting<Item>(items: readonly Item[], questionsOf: (item: Item) => readonly string[]): number {
  let [questions, characters] = [0, 0];
  const tooMany = items.findIndex((item) => {
    for (const question of questionsOf(item))
      [questions, characters] = [questions + 1, characters + question.length];
    return questions > BATCH.questions || characters > BATCH.characters;
  });
  return tooMany === -1 ? items.length : Math.max(tooMany, 1);
}

/** Batches the questions that arrive in one turn of the event loop. It sets no timer to wait for more. */
export class QuestionQueue {
  /** Questions accepted and not yet answered. */
  waiting = 0;
  private readonly lanes = new Map<string, Lane>();
  private running = 0;
  private isScheduled = false;
  private isClientArriving = false;

  constructor(
    private readonly answerer: Answerer,
    readonly capacity: number,
    private readonly onBatch: (answers: readonly Answer[]) => void,
  ) {}

  async ask(questions: readonly string[], options: AskOptions): Promise<Answer[]> {
    if (this.waiting + questions.length > this.capacity) {
      throw new Refusal(503, 'Too many questions are waiting. Try again in a moment.');
    }
    const key = JSON.stringify(options);
    const lane = this.lanes.get(key) ?? { options, jobs: [] };
    const parts: Promise<Answer[]>[] = [];
    for (let rest = questions; rest.length > 0;) {
      const some = rest.slice(
        0,
        countFitting(rest, (question) => [question]),
      );
      parts.push(new Promise((resolve, reject) => lane.jobs.push({ questions: some, resolve, reject })));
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
  private schedule(turnsToSpare = BATCH.questions): void {
    if (this.isScheduled || this.lanes.size === 0 || this.running === BATCHES_AT_ONCE) return;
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
      countFitting(lane.jobs, ({ questions }) => questions),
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
  private async settle(jobs: Job[], options: AskOptions): Promise<void> {
    const questions = jobs.flatMap((job) => job.questions);
    try {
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
