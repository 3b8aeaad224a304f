/** The store could not be reached, refused a query, or gave an answer that cannot be trusted. */
export class EndpointError extends Error {
  override readonly name = 'EndpointError';
  /** The HTTP status, if the store sent one. */
  readonly status?: number;
  /** Whether the same request may succeed later. */
  readonly transient: boolean;

  constructor(url: string, fault: string, details: { status?: number; transient?: boolean } = {}) {
    const { origin, pathname } = new URL(url);
    super(`The SPARQL endpoint ${origin}${pathname} ${fault}`);
    this.status = details.status;
    this.transient = details.transient ?? false;
  }
}
