import { Command, CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { declareCommands } from './commands.js';
import { endQuietlyOnClosedPipe, printable, tell } from './terminal.js';

/** Runs the command line, and sets the process's exit code. */
export async function run(args: readonly string[]): Promise<void> {
  endQuietlyOnClosedPipe();
  const program = new Command('kbqa')
    .description(manifest.description)
    .version(manifest.version)
    .configureOutput({ outputError: (text, write) => write(text.split('\n').map(printable).join('\n')) })
    .exitOverride();
  declareCommands(program);
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = error instanceof CommanderError ? error.exitCode : 1;
    if (!(error instanceof CommanderError)) tell(...describeError(error));
  }
}

function describeError(error: unknown): string[] {
  if (!(error instanceof Error)) return [`error: ${String(error)}`];
  if (process.env.KBQA_DEBUG && error.stack) return error.stack.split('\n');
  const lines = `error: ${error.message}`.split('\n');
  // By name, since importing the class would load the index for --help too.
  const isUsersToMend = error.name === 'InputError' || 'syscall' in error;
  return isUsersToMend ? lines : [...lines, 'Run this again with KBQA_DEBUG=1 to see where it happened.'];
}
