import { randomBytes } from 'node:crypto';
import { checkWritable } from '@kbqa/answerer/node';
import { InputError } from '@kbqa/kb-index';
import { createServer, type ServerOptions } from '@kbqa/server';
import { checkCorrection } from './check-correction.js';
import { addPending } from './corrections.js';
import { stopSignal, withLiveModel, type LiveFlags } from './live-model.js';
import type { KbqaModel } from './model.js';
import { tell } from './terminal.js';

export interface ServeFlags extends LiveFlags {
  port: number;
  host: string;
  allowHost?: string[];
  allowOrigin?: string[];
}

const ANY_ADDRESS = /^(0\.0\.0\.0|::)$/;

export async function serveCommand(folder: string, flags: ServeFlags): Promise<void> {
  const { port, host, allowHost = [], allowOrigin, maxError } = flags;
  const givenToken = tokenFromEnvironment();
  const token = givenToken ?? randomBytes(24).toString('base64url');

  await withLiveModel(folder, flags, async (model) => {
    const app = createServer(model, {
      token,
      maxError,
      allowedHosts: ANY_ADDRESS.test(host) ? allowHost : [host, ...allowHost],
      allowedOrigins: allowOrigin,
      onFeedback: model.kind === 'manual' ? undefined : await feedbackKeeper(model, folder),
      onError: (error) => tell(`error: ${error.message}`),
    });
    const stopped = stopSignal();
    await app.listen({ port, host }).catch((cause: NodeJS.ErrnoException) => {
      if (cause.code !== 'EADDRINUSE') throw cause;
      throw new InputError(`Port ${port} is in use. Choose another with --port.`, { cause });
    });
    const address = app.listeningOrigin.replace(/\/\/(0\.0\.0\.0|\[::\])/, '//127.0.0.1');
    tell(
      `Serving ${folder}. The playground is at ${address}/${givenToken ? '' : `#token=${token}`}`,
      ...(givenToken
        ? ['To use the token there, add #token= and the value of KBQA_TOKEN to that address.']
        : []),
      `The API is described at ${address}/docs`,
    );
    await stopped;
    await app.close();
  });
}

function tokenFromEnvironment(): string | undefined {
  const token = process.env.KBQA_TOKEN?.trim() || undefined;
  if (token === undefined || /^[!-~]+$/.test(token)) return token;
  throw new InputError(
    'KBQA_TOKEN goes in a header, so it may hold only ASCII letters, digits and punctuation.',
  );
}

async function feedbackKeeper(model: KbqaModel, folder: string): Promise<ServerOptions['onFeedback']> {
  try {
    await checkWritable(folder);
    return async (correction) => addPending(folder, [await checkCorrection(correction, model)]);
  } catch (error) {
    tell(`Feedback is off. ${(error as Error).message}`);
    return undefined;
  }
}
