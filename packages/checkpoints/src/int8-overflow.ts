import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { cachePath, makeOnce } from './cache.js';
import type { Peer } from './peer.js';
import { openSession } from './session.js';

const SIZE = 32;
const LARGEST = 127;

/**
 * On x86 processors without VNNI, the quick int8 product adds pairs in 16 bits, which large ones overflow.
 * ONNX Runtime's cure slows every x86 processor, so the largest product is tried to see if it is needed.
 */
export async function int8Overflows(peer: Peer): Promise<boolean> {
  const folder = await makeOnce(cachePath('onnx', 'overflow'), async (draft) => {
    const { Graph } = await import('./onnx-graph.js');
    await mkdir(draft);
    const graph = new Graph(join(draft, 'model.onnx'));
    const ones = graph.input('ones', 'Float32Array', [1, SIZE]);
    const weights = graph.constant(new Int8Array(SIZE * SIZE).fill(LARGEST), [SIZE, SIZE]);
    graph.output(
      'sums',
      graph.fused('DynamicQuantizeMatMul', [ones, weights, graph.constant(Float32Array.of(1))]),
    );
    graph.save();
  });
  const session = await openSession(peer, join(folder, 'model.onnx'), { threads: 1 });
  const { sums } = await session.run({ ones: { data: new Float32Array(SIZE).fill(1), dims: [1, SIZE] } });
  await session.dispose();
  return Math.round(sums.data[0]) !== SIZE * LARGEST;
}
