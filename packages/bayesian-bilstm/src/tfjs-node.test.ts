import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';

const node = fileURLToPath(new URL('../../../.cache/tfjs-node/node', import.meta.url));
const script = fileURLToPath(new URL('../test/train-on-tfjs-node.js', import.meta.url));
const required = process.env.KBQA_REQUIRE_TFJS_NODE === '1';

it.skipIf(!required && !existsSync(node))(
  'trains on tfjs-node to the weights that the fused kernels reach',
  () => {
    expect(existsSync(node), 'tfjs-node is missing. Run .ci/install-tfjs-node.').toBe(true);
    const output = execFileSync(node, ['--import=tsx', '--conditions=@kbqa/source', script], {
      encoding: 'utf8',
      stdio: 'pipe',
    });
    const [native, kernels] = JSON.parse(output);
    expect(native).toMatchObject({ backend: 'tensorflow', fused: false });
    expect(kernels).toMatchObject({ backend: 'cpu', fused: true });
    expect(native.losses.at(-1)).toBeLessThan(native.losses[0] / 2);
    expect(
      Math.max(...native.numbers.map((value, at) => Math.abs(value - kernels.numbers[at]))),
    ).toBeLessThan(1e-3);
  },
);
