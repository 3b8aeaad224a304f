const CLOSED = 'This model has been closed. Open it again to use it.';

/** Holds the version of a model that answers now. Replacements run in turn, and one that fails changes nothing. */
export class Versions<Version, Overview> {
  #current: Version | undefined;
  #lastUpdate: Promise<unknown> = Promise.resolve();
  #overview: { maxError?: number; result: Promise<Overview> } | undefined;

  /** `retire` frees a version once its questions in flight are answered. */
  constructor(
    first: Version,
    private readonly retire: (version: Version) => void | Promise<void>,
  ) {
    this.#current = first;
  }

  get current(): Version {
    if (!this.#current) throw new Error(CLOSED);
    return this.#current;
  }

  /** An overview asks its example questions, so it is kept until the version or the error rate changes. */
  overview(maxError: number | undefined, make: (version: Version) => Promise<Overview>): Promise<Overview> {
    if (!this.#overview || this.#overview.maxError !== maxError) {
      const result = make(this.current);
      this.#overview = { maxError, result };
      // A store that was out of reach may be back by the next call.
      result.catch(() => (this.#overview = undefined));
    }
    return this.#overview.result;
  }

  /** `check` throws to refuse the new version. */
  replace(start: () => Promise<Version>, check?: (next: Version) => unknown): Promise<void> {
    const update = this.#lastUpdate.then(async () => {
      const next = await start();
      let retiring: Version = next;
      try {
        check?.(next);
        retiring = this.current;
        this.#current = next;
        this.#overview = undefined;
      } finally {
        await this.retire(retiring);
      }
    });
    this.#lastUpdate = update.catch(() => undefined);
    return update;
  }

  close(): void | Promise<void> {
    const last = this.#current;
    this.#current = this.#overview = undefined;
    return last && this.retire(last);
  }
}
