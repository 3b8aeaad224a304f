const PREFIX = 'www.freebase.com/';
const MACHINE_ID_PREFIX = `${PREFIX}m/`;

export const isFreebaseUrl = (text: string): boolean => text.startsWith(PREFIX);

/** `www.freebase.com/m/0abc` gives `m.0abc`, and `www.freebase.com/a/b/c` gives `a/b/c`. Other text stays. */
export function freebaseId(text: string): string {
  if (!isFreebaseUrl(text)) return text;
  return text.startsWith(MACHINE_ID_PREFIX)
    ? `m.${text.slice(MACHINE_ID_PREFIX.length)}`
    : text.slice(PREFIX.length);
}
