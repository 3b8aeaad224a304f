export type Format = 'pdf' | 'docx' | 'html' | 'markdown' | 'text' | 'corpus';

const FORMATS = new Map<string, Format>([
  ['pdf', 'pdf'],
  ['docx', 'docx'],
  ['html', 'html'],
  ['htm', 'html'],
  ['xhtml', 'html'],
  ['md', 'markdown'],
  ['markdown', 'markdown'],
  ['txt', 'text'],
  ['jsonl', 'corpus'],
  ['ndjson', 'corpus'],
]);

const extensionOf = (name: string): string => /\.(\w+?)(?:\.gz)?$/i.exec(name)?.[1].toLowerCase() ?? '';

export const formatOf = (name: string): Format | undefined => FORMATS.get(extensionOf(name));

/** Whether a file is a word processor's, in a format that is not read. */
export const needsConverting = (name: string): boolean => ['doc', 'rtf', 'odt'].includes(extensionOf(name));

/** What to tell someone whose file has no known format. */
export const formatAdvice = (name: string): string =>
  needsConverting(name)
    ? `The .${extensionOf(name)} format is not read. Save the file as .docx or PDF.`
    : `This kind of file is not read. Its name must end in one of: ${[...FORMATS.keys()].join(', ')}.`;
