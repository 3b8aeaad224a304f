import type { Command } from 'commander';
import { declareAsk, declareEval, declareMcp, declareServe } from './asking-commands.js';
import { declareFacts, declareIndex, declareTeach, declareTrain } from './building-commands.js';
import { declareAdapt, declareManual } from './manual-commands.js';
import { examples } from './shared-options.js';

/** Each command's code is imported only when it runs, so that --help and `ask` start quickly. */
export function declareCommands(program: Command): void {
  declareTrain(program);
  declareManual(program);
  declareAsk(program);
  declareServe(program);
  declareMcp(program);
  declareEval(program);
  declareTeach(program);
  declareFacts(program);
  declareAdapt(program);
  declareIndex(program);
  program.addHelpText(
    'after',
    examples(
      'kbqa train products.csv suppliers.csv --out shop',
      'kbqa ask shop "who supplies chai?"',
      'kbqa manual guide.pdf --out guide',
      'kbqa help train',
    ),
  );
}
