import { once } from 'node:events';
import { serveMcp } from '@kbqa/server/mcp';
import { stopSignal, withLiveModel, type LiveFlags } from './live-model.js';

export async function mcpCommand(folder: string, flags: LiveFlags): Promise<void> {
  await withLiveModel(folder, flags, async (model) => {
    const server = serveMcp(model, { maxError: flags.maxError });
    await Promise.race([stopSignal(), once(process.stdin, 'end')]);
    await server.close();
  });
}
