import { Option, type Command } from 'commander';
import type { AskFlags } from './ask-command.js';
import type { EvalFlags } from './eval-command.js';
import type { LiveFlags } from './live-model.js';
import { commaList, errorRate, wholeNumber } from './option-values.js';
import type { ServeFlags } from './serve-command.js';
import { examples, threads } from './shared-options.js';

const maxError = (description = 'answer only above a confidence certified for this error rate') =>
  new Option('--max-error <rate>', description).argParser(errorRate);

export function declareAsk(program: Command): void {
  program
    .command('ask')
    .summary('ask a model a question')
    .description(
      'Ask a model a question. With none, it prompts on a terminal, or answers each line of its input.',
    )
    .argument('<dir>', 'a model folder')
    .argument('[question...]', 'the question')
    .option('--json', 'write each answer as one line of JSON')
    .addOption(maxError())
    .option('--reading <n>', 'settle an ambiguous question by the number of a choice', wholeNumber(1, 1000))
    .addOption(threads())
    .addHelpText(
      'after',
      examples(
        'kbqa ask shop "who supplies chai?"',
        'kbqa ask atlas "what is the capital of georgia?" --reading 2',
        'kbqa ask shop --json --max-error 0.05 < questions.txt > answers.jsonl',
      ),
    )
    .action(async (folder: string, words: string[], flags: AskFlags) =>
      (await import('./ask-command.js')).askCommand(folder, words, flags),
    );
}

export function declareServe(program: Command): void {
  program
    .command('serve')
    .summary('serve a model over HTTP, with a playground')
    .description(
      'Serve a model over HTTP, with a playground at / and the API at /docs. A retrained model is swapped in. ' +
        'Feedback needs a token, and beyond loopback so do questions. Set it in KBQA_TOKEN, or one is made.',
    )
    .argument('<dir>', 'a model folder')
    .option('--port <n>', 'the port, or 0 for any free one', wholeNumber(0, 65_535), 3000)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--allow-host <name>', 'a name that clients reach this server by (repeatable)', commaList)
    .option('--allow-origin <url>', 'a site whose pages may call this server (repeatable)', commaList)
    .addOption(maxError('the certified error rate for requests that name none'))
    .addOption(threads())
    .addHelpText(
      'after',
      examples('kbqa serve shop', 'kbqa serve shop --host 0.0.0.0 --port 8080 --allow-host kb.example.com'),
    )
    .action(async (folder: string, flags: ServeFlags) =>
      (await import('./serve-command.js')).serveCommand(folder, flags),
    );
}

export function declareMcp(program: Command): void {
  program
    .command('mcp')
    .description('offer a model to an assistant as read-only MCP tools, over stdin and stdout')
    .argument('<dir>', 'a model folder')
    .addOption(maxError())
    .addOption(threads())
    .addHelpText('after', examples('kbqa mcp /srv/models/shop --max-error 0.05'))
    .action(async (folder: string, flags: LiveFlags) =>
      (await import('./mcp-command.js')).mcpCommand(folder, flags),
    );
}

export function declareEval(program: Command): void {
  program
    .command('eval')
    .description("measure a model's accuracy and confidence on labelled questions")
    .argument('<dir>', 'a model folder')
    .argument(
      '<questions>',
      'TSV of subject, path, answers and question; for manuals, records of question, relevant and answers',
    )
    .option('--json', 'write the figures as JSON')
    .option('--report <file.html>', 'also write one self-contained page of charts')
    .addOption(maxError('also try the threshold certified for this error rate'))
    .option('--fit <file>', 'fit the error detectors on these other questions, instead of cross-validating')
    .addOption(threads())
    .addHelpText(
      'after',
      examples('kbqa eval model test.tsv', 'kbqa eval model test.tsv --fit valid.tsv --report report.html'),
    )
    .action(async (folder: string, file: string, flags: EvalFlags) =>
      (await import('./eval-command.js')).evalCommand(folder, file, flags),
    );
}
