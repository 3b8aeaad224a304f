import { Option, type Command } from 'commander';
import { commaList, repeated, wholeNumber } from './option-values.js';

export const examples = (...lines: string[]): string => ['\nExamples:', ...lines].join('\n  ');

export const threads = () =>
  new Option(
    '--threads <n>',
    'threads for the arithmetic (default: the cores, up to 4; up to 8 for manuals)',
  ).argParser(wholeNumber(1, 256));

export function withSourceOptions(command: Command): Command {
  return command
    .optionsGroup('Reading facts:')
    .option('--names <file>', 'TSV of id and name, with the main name first')
    .option('--mapping <file>', 'JSON that corrects what is inferred about tables')
    .option('--language <tags>', 'languages of RDF names, best first, such as de,en', commaList)
    .option('--graph <iri>', 'read only this named graph (repeatable)', repeated);
}
