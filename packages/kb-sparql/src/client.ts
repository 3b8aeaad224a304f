import { InputError } from '@kbqa/kb-index';
import { E_CANCELED, Semaphore } from 'async-mutex';
import { Authorisation, type Credentials } from './credentials.js';
import { EndpointError } from './endpoint-error.js';
import { parseRows, type Row } from './results.js';

export interface RequestOptions {
  credentials?: Credentials;
  /** The milliseconds that one request may take. The default is a minute. */
  timeout?: number;
  /** How often to repeat a request that failed for a reason that may pass. The default is 3. */
  retries?: number;
  /** The most requests under way at once. The default is 4. */
  concurrency?: number;
}

const TRANSIENT_STATUSES = new Set([408, 429, 500, 502, 503, 504]);
const PAUSE_MS = { first: 250, longest: 60_000 };
const LONGEST_EXCERPT = 300;
const LARGEST_SETTING = 2 ** 31 - 1;

function checked(name: string, value: number, least: number): number {
  if (Number.isInteger(value) && value >= least && value <= LARGEST_SETTING) return value;
  throw new InputError(`"${name}" must be a whole number from ${least} to ${LARGEST_SETTING}.`);
}

function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, milliseconds);
    function end() {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    }
    signal?.addEventListener('abort', end);
  });
}

function requestedPause(response?: Response): number {
  const after = response?.headers.get('retry-after') ?? '0';
  return Number(after) * 1000 || Date.parse(after) - Date.now() || 0;
}

/** Sends queries by the SPARQL 1.1 protocol. It gives a whole response or an error, and nothing between. */
export class Client {
  readonly #authorisation: Authorisation;
  private readonly timeout: number;
  private readonly retries: number;
  private readonly slots: Semaphore;
  private outage?: EndpointError;

  constructor(
    readonly url: string,
    { credentials, timeout = 60_000, retries = 3, concurrency = 4 }: RequestOptions,
    private readonly signal?: AbortSignal,
  ) {
    this.#authorisation = new Authorisation(url, credentials);
    this.timeout = checked('timeout', timeout, 1);
    this.retries = checked('retries', retries, 0);
    this.slots = new Semaphore(checked('concurrency', concurrency, 1));
  }

  async select(query: string): Promise<Row[]> {
    try {
      return await this.slots.runExclusive(() => this.persist(query));
    } catch (error) {
      throw error === E_CANCELED && this.outage ? this.outage : error;
    }
  }

  private async persist(query: string): Promise<Row[]> {
    for (let attempt = 0; ; attempt++) {
      this.signal?.throwIfAborted();
      const { response, outcome } = await this.send(query);
      if (Array.isArray(outcome)) return outcome;
      this.signal?.throwIfAborted();
      if (!outcome.transient) throw outcome;
      if (attempt === this.retries) {
        // Thousands may be waiting, and would each take as long to fail.
        this.outage = outcome;
        this.slots.cancel();
        throw outcome;
      }
      const backOff = PAUSE_MS.first * 2 ** attempt * (1 + Math.random() / 2);
      await pause(Math.min(Math.max(backOff, requestedPause(response)), PAUSE_MS.longest), this.signal);
    }
  }

  private async send(query: string): Promise<{ response?: Response; outcome: Row[] | EndpointError }> {
    const headers = this.#authorisation.headers();
    headers.set('accept', 'application/sparql-results+json');
    const deadline = AbortSignal.timeout(this.timeout);
    try {
      const response = await fetch(this.url, {
        method: 'POST',
        headers,
        body: new URLSearchParams({ query }),
        redirect: 'manual',
        signal: this.signal ? AbortSignal.any([deadline, this.signal]) : deadline,
      });
      return { response, outcome: this.read(response, await response.text()) };
    } catch (error) {
      const { code = 'network error' } = ((error as Error | undefined)?.cause ?? {}) as { code?: string };
      const fault = deadline.aborted
        ? `gave no answer within ${this.timeout} ms. Raise the time-out, or try again later.`
        : `could not be reached (${code}). Check the address, and that the store is running.`;
      return { outcome: new EndpointError(this.url, fault, { transient: true }) };
    }
  }

  private read({ ok, status, type, headers }: Response, body: string): Row[] | EndpointError {
    const failure = (fault: string, transient = false) =>
      new EndpointError(this.url, fault, { status, transient });
    if (type === 'opaqueredirect' || (status >= 300 && status < 400)) {
      const target = this.excerpt(
        headers
          .get('location')
          ?.replace(/\/\/[^/]*@/, '//')
          .split(/[?#]/)[0],
      );
      return failure(`answered with a redirect, which is never followed. Give the final address.${target}`);
    }
    if (status === 401 || status === 403) {
      return failure(
        `refused access (HTTP ${status}). Give a user and password, or a token, that it accepts.`,
      );
    }
    if (!ok)
      return failure(`answered with HTTP ${status}.${this.excerpt(body)}`, TRANSIENT_STATUSES.has(status));
    // Virtuoso sends what it has found when its time is up, with status 200.
    if (headers.get('x-sql-state')?.startsWith('S1TA')) {
      return failure("ran out of time and gave a partial result. Raise the store's time limit.", true);
    }
    const rows = parseRows(body);
    if (rows) return rows;
    return body === '' || headers.get('content-type')?.includes('json')
      ? failure('gave results that are damaged or cut short. Check the address, or try again later.', true)
      : failure('did not answer with SPARQL results. Check the address, which often ends in /sparql.');
  }

  private excerpt(text = ''): string {
    if (text.trim() === '' || this.#authorisation.isEchoedIn(text)) return '';
    return ` It said: ${text.trim().split('\n')[0].slice(0, LONGEST_EXCERPT)}`;
  }
}
