import type * as Transformers from '@huggingface/transformers';
import { InputError } from '@kbqa/kb-index';

export type Peer = typeof Transformers;

/** Held in a variable so that bundlers leave the optional peer alone. */
const PEER = '@huggingface/transformers';

export async function importPeer(): Promise<Peer> {
  try {
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ PEER)) as Peer;
  } catch (cause) {
    const [reason] = (cause as Error).message.split('\n');
    throw new InputError(`Running a checkpoint needs ${PEER}. Run "npm install ${PEER}". ${reason}`, {
      cause,
    });
  }
}
