import { InputError } from '@kbqa/kb-index';

export interface Credentials {
  /** With `password`, for HTTP Basic authentication. */
  user?: string;
  password?: string;
  /** A bearer token. It is used in place of a user and password. */
  token?: string;
  /** Any other headers, such as an API key. */
  headers?: Readonly<Record<string, string>>;
  /** The store that these are for, such as `https://host:8443`. They are sent to no other. */
  origin?: string;
}

/** The credentials in `KBQA_SPARQL_USER`, `_PASSWORD`, `_TOKEN` and `_ORIGIN`, if there are any. */
export function credentialsFrom(
  environment: Readonly<Record<string, string | undefined>>,
): Credentials | undefined {
  const [user, password, token, origin] = ['USER', 'PASSWORD', 'TOKEN', 'ORIGIN'].map(
    (name) => environment[`KBQA_SPARQL_${name}`] || undefined,
  );
  return user || password || token ? { user, password, token, origin } : undefined;
}

const SECRET_PARAMETER = /key|token|secret|pass|pwd|auth|signature|credential/i;

function parseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !/@/.test(url.hash)) return url;
  // The text is not quoted, since it may hold a password.
  throw new InputError(
    'The address of a SPARQL endpoint looks like https://host/sparql. Percent-encode any user and password in it.',
  );
}

/** Parts an address into what may be saved and shown, and what may not. */
export function splitAddress(address: string): { url: string; credentials?: Credentials } {
  const url = parseUrl(address);
  if ([...url.searchParams.keys()].some((name) => SECRET_PARAMETER.test(name))) {
    throw new InputError(
      "The endpoint's address is saved with the model, so its query string must hold no secret. " +
        'Give the secret as a token or a header.',
    );
  }
  // Unlike decodeURIComponent, this leaves a lone % as it is.
  const [user, password] = [url.username, url.password].map(
    (part) => new URLSearchParams(`text=${part.replace(/[+&]/g, encodeURIComponent)}`).get('text') ?? '',
  );
  return {
    url: url.origin + url.pathname + url.search,
    credentials: user || password ? { user, password } : undefined,
  };
}

/** Credentials in the form in which they are sent to one store. */
export class Authorisation {
  readonly #headers: Headers;
  readonly #secrets: readonly string[];

  constructor(url: string, { user, password, token, headers, origin }: Credentials = {}) {
    const store = new URL(url).origin;
    if (origin !== undefined && parseUrl(origin).origin !== store) {
      throw new InputError(`The credentials are for another store than ${store}, so they were not sent.`);
    }
    const login = new TextEncoder().encode(`${user ?? ''}:${password ?? ''}`);
    const basic = user || password ? btoa(String.fromCharCode(...login)) : undefined;
    try {
      this.#headers = new Headers(headers);
      if (token) this.#headers.set('authorization', `Bearer ${token}`);
      else if (basic) this.#headers.set('authorization', `Basic ${basic}`);
    } catch {
      // The error that was caught quotes the secret.
      throw new InputError('A token or header has a character that HTTP forbids, such as a line break.');
    }
    const sent = Object.values(headers ?? {}).flatMap((value) => [value, value.split(' ').at(-1)]);
    this.#secrets = [...sent, token?.trim(), basic, password, user].flatMap((secret) => secret || []);
  }

  headers(): Headers {
    return new Headers(this.#headers);
  }

  /** Whether text from the store repeats a secret, and so must not be shown. */
  isEchoedIn(text: string): boolean {
    return this.#secrets.some((secret) => text.includes(secret));
  }
}
