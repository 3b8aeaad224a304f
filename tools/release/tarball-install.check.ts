import { delimiter, join } from 'node:path';
import { beforeAll, describe, inject, it } from 'vitest';
import { installTarballs } from './tarballs.js';
import { expectNothingNative, expectToTrainAndAnswer } from './try-product.js';

const project = join(inject('scratch'), 'from-tarballs');
const otherNodes = process.env.KBQA_OTHER_NODES?.split(delimiter).filter(Boolean) ?? [];

describe('an install from the tarballs', () => {
  beforeAll(() => installTarballs(project, inject('tarballs'), ['kbqa']));

  it.for([process.execPath, ...otherNodes])('trains and answers on %s', (node) =>
    expectToTrainAndAnswer(project, node),
  );
  it('holds nothing native', () => expectNothingNative(project));
});
