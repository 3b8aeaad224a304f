let token = '';

export const currentToken = (): string => token;

/** The token lasts as long as the tab, so that a reload keeps it. */
export function keepToken(given: string): void {
  // A pasted token often brings a space or an invisible character, which no header may hold.
  token = given.replace(/[^!-~]/g, '');
  history.replaceState({ token }, '', location.pathname + location.search);
}

/** Takes the token out of the address that `kbqa serve` prints, so that sharing the address gives nothing away. */
export function adoptToken(): void {
  const kept = history.state as { token: string } | null;
  keepToken(new URLSearchParams(location.hash.slice(1)).get('token') ?? kept?.token ?? token);
}
