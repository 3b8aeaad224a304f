import { Option, type Command } from 'commander';
import type { AskFlags } from './ask-command.js';
import type { EvalFlags } from './eval-command.js';
import type { FactsFlags } from './facts-command.js';
import type { IndexFlags } from './index-command.js';
import type { LiveFlags } from './live-model.js';
import { commaList, errorRate, repeated, wholeNumber } from './option-values.js';
import type { ServeFlags } from './serve-command.js';
import type { TeachFlags } from './teach-command.js';
import type { TrainFlags } from './train-command.js';

const examples = (...lines: string[]): string => ['\nExamples:', ...lines].join('\n  ');

const threads = () =>
  new Option('--threads <n>', 'threads for the arithmetic (default: the cores, up to 4)').argParser(
    wholeNumber(1, 256),
  );

const maxError = (description = 'answer only above a confidence certified for this error rate') =>
  new Option('--max-error <rate>', description).argParser(errorRate);

/** Each command's code is imported only when it runs, so that --help and `ask` start quickly. */
export function declareCommands(program: Command): void {
  declareTrain(program);
  declareAsk(program);
  declareServe(program);
  declareMcp(program);
  declareEval(program);
  declareTeach(program);
  declareFacts(program);
  declareIndex(program);
  program.addHelpText(
    'after',
    examples(
      'kbqa train products.csv suppliers.csv --out shop',
      'kbqa ask shop "who supplies chai?"',
      'kbqa help train',
    ),
  );
}

function withSourceOptions(command: Command): Command {
  return command
    .optionsGroup('Reading facts:')
    .option('--names <file>', 'TSV of id and name, with the main name first')
    .option('--mapping <file>', 'JSON that corrects what is inferred about tables')
    .option('--language <tags>', 'languages of RDF names, best first, such as de,en', commaList)
    .option('--graph <iri>', 'read only this named graph (repeatable)', repeated);
}

function declareTrain(program: Command): void {
  const command = program
    .command('train')
    .summary('train a model on your facts; labelled questions are optional')
    .description(
      'Train a model on your facts. Labelled questions are optional, and calibrate the confidence. ' +
        'If training is interrupted, the same command resumes it.',
    )
    .argument(
      '<source...>',
      'RDF, CSV, TSV, XLSX or JSON files or their folder; or an index, model or data set folder',
    )
    .requiredOption('--out <dir>', 'the folder to write the model to')
    .addOption(threads());
  withSourceOptions(command)
    .optionsGroup('Learning:')
    .option(
      '--questions <file>',
      'labelled questions to train on: TSV of subject, path, answers and question',
    )
    .option('--valid <file>', 'labelled questions for early stopping, calibration and --max-error')
    .option('--wordings <file>', 'JSON of your own ways to ask for a predicate')
    .option('--no-lexicon', 'leave out the built-in wordings of common properties')
    .option('--encoder <name>', 'add a pretrained sentence encoder, for paraphrases')
    .option('--glove <file>', 'start from the word vectors in a GloVe text file')
    .option('--fact-count-prior', 'among entities of one name, prefer those with more facts')
    .addOption(
      new Option(
        '--preset <name>',
        '"paper" is the model as published, and "keqa" uses graph embeddings',
      ).choices(['default', 'paper', 'keqa']),
    )
    .option('--hops <n>', 'the most steps in a path, from 1 to 3', wholeNumber(1, 3))
    .option('--epochs <n>', 'the most passes over the questions', wholeNumber(1, 100_000))
    .option('--seed <n>', 'the same seed and threads give the same model', wholeNumber(0, 2 ** 32 - 1))
    .addHelpText(
      'after',
      examples(
        'kbqa train products.csv suppliers.csv --out shop',
        'kbqa train graph.ttl --language de,en --out graph',
        'kbqa train facts.tsv --questions train.tsv --valid valid.tsv --out model',
      ),
    )
    .action(async (sources: string[], flags: TrainFlags) =>
      (await import('./train-command.js')).trainCommand(sources, flags),
    );
}

function declareAsk(program: Command): void {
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
    .option('--reading <n>', 'settle an ambiguous question by the number of a reading', wholeNumber(1, 1000))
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

function declareServe(program: Command): void {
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

function declareMcp(program: Command): void {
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

function declareEval(program: Command): void {
  program
    .command('eval')
    .description("measure a model's accuracy and confidence on labelled questions")
    .argument('<dir>', 'a model folder')
    .argument('<questions>', 'TSV of subject, path, answers and question')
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

function declareTeach(program: Command): void {
  program
    .command('teach')
    .summary('label the questions that a model has most to learn from, and retrain it')
    .description(
      'Label the questions that a model has most to learn from, and retrain it. ' +
        'Each correction is saved at once, and is kept through all later training.',
    )
    .argument('<dir>', 'a model folder')
    .argument('[log]', 'real questions, one a line, or the output of "ask --json"')
    .option('--labels <file>', 'take corrections from a TSV file of questions and answers, with no prompt')
    .addOption(threads())
    .addHelpText('after', examples('kbqa teach shop questions.txt', 'kbqa teach shop --labels answers.tsv'))
    .action(async (folder: string, log: string | undefined, flags: TeachFlags) =>
      (await import('./teach-command.js')).teachCommand(folder, log, flags),
    );
}

function declareFacts(program: Command): void {
  const command = program
    .command('facts')
    .summary("change a model's facts, and keep what it has learned")
    .description(
      "Change a model's facts. New entities are answerable at once, and a new predicate retrains it.",
    )
    .argument('<dir>', 'a model folder')
    .option('--add <files...>', 'triples, RDF or rows of a table to add; a row replaces the one with its key')
    .option('--remove <files...>', 'triples, RDF or rows of a table to remove')
    .addOption(
      new Option('--from <sources...>', 'read all the facts afresh, from files or an endpoint').conflicts([
        'add',
        'remove',
      ]),
    )
    .addOption(threads());
  withSourceOptions(command)
    .addHelpText(
      'after',
      examples(
        'kbqa facts shop --add products.csv',
        'kbqa facts shop --remove old.tsv --add new.tsv --names names.tsv',
        'kbqa facts shop --from products.csv suppliers.csv',
      ),
    )
    .action(async (folder: string, flags: FactsFlags) =>
      (await import('./facts-command.js')).factsCommand(folder, flags),
    );
}

function declareIndex(program: Command): void {
  const command = program
    .command('index')
    .description('read facts into an index, to train on without reading them again')
    .argument('<files...>', 'RDF, CSV, TSV, XLSX or JSON files, or their folder')
    .requiredOption('--out <dir>', 'the folder to write the index to');
  withSourceOptions(command)
    .addHelpText('after', examples('kbqa index dump.nt.gz --out facts', 'kbqa train facts --out model'))
    .action(async (sources: string[], flags: IndexFlags) =>
      (await import('./index-command.js')).indexCommand(sources, flags),
    );
}
