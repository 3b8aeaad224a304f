import type { Command } from 'commander';
import type { AdaptFlags } from './adapt-command.js';
import type { ManualFlags } from './manual-command.js';
import { wholeNumber } from './option-values.js';
import { examples, threads, withSourceOptions } from './shared-options.js';

export function declareManual(program: Command): void {
  const command = program
    .command('manual')
    .summary('make a model of your manuals, which answers with its sources')
    .description(
      'Make a model of your manuals. Indexing into the same folder again embeds only what changed, and keeps the earlier options. ' +
        'A checkpoint is a name on the Hugging Face hub, or a folder.',
    )
    .argument('<files...>', 'PDF, DOCX, HTML, Markdown, text or JSON Lines files, or their folder')
    .requiredOption('--out <dir>', 'the folder to write the model to')
    .option('--questions <file>', 'labelled questions, for calibration and --max-error')
    .addOption(threads())
    .optionsGroup('Checkpoints:')
    .option('--encoder <name>', 'embeds questions and passages')
    .option('--passage-encoder <name>', 'embeds passages instead, as in DPR')
    .option('--reranker <name>', 'a cross-encoder that orders the best passages')
    .option('--no-reranker', 'leave it out')
    .option('--reader <name>', 'finds the span that answers a factoid')
    .option('--no-reader', 'leave it out')
    .option('--generator <name>', 'a T5 model, such as UnifiedQA')
    .option('--no-generator', 'leave it out')
    .option('--table-model <name>', 'a TAPAS model, for questions about tables')
    .option('--no-table-model', 'leave it out')
    .option('--k-bert', 'run the reranker as K-BERT, with the facts of --kb')
    .option('--no-k-bert', 'run it plainly')
    .optionsGroup('Reading facts:')
    .option('--kb <sources...>', 'facts whose other names and related parts help the search')
    .option('--no-kb', 'drop the earlier ones');
  withSourceOptions(command)
    .addHelpText(
      'after',
      examples(
        'kbqa manual guide.pdf --out guide',
        'kbqa manual docs --questions labelled.csv --kb parts.csv --out guide',
      ),
    )
    .action(async (paths: string[], flags: ManualFlags) =>
      (await import('./manual-command.js')).manualCommand(paths, flags),
    );
}

export function declareAdapt(program: Command): void {
  program
    .command('adapt')
    .summary("tune a manual's search on its own text")
    .description(
      "Tune a manual's encoder on its own text: coCondenser, then DPR on generated or labelled questions. " +
        'The result is kept only if it finds more on held-out questions.',
    )
    .argument('<dir>', 'a model of manuals')
    .option('--questions <file>', 'labelled questions to train on too')
    .option('--no-cocondenser', 'skip the pre-training on the text')
    .option('--epochs <n>', 'passes over the questions', wholeNumber(1, 1000))
    .option('--seed <n>', 'the same seed gives the same encoders', wholeNumber(0, 2 ** 32 - 1))
    .addOption(threads())
    .addHelpText('after', examples('kbqa adapt guide', 'kbqa adapt guide --questions asked.csv'))
    .action(async (folder: string, flags: AdaptFlags) =>
      (await import('./adapt-command.js')).adaptCommand(folder, flags),
    );
}
