import { Option, type Command } from 'commander';
import type { FactsFlags } from './facts-command.js';
import type { IndexFlags } from './index-command.js';
import { wholeNumber } from './option-values.js';
import { examples, threads, withSourceOptions } from './shared-options.js';
import type { TeachFlags } from './teach-command.js';
import type { TrainFlags } from './train-command.js';

export function declareTrain(program: Command): void {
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

export function declareTeach(program: Command): void {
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

export function declareFacts(program: Command): void {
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

export function declareIndex(program: Command): void {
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
