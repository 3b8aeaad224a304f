import { onTestFinished } from 'vitest';
import { createServer } from '../src/index.js';
import { atlas } from './atlas.js';

/** A server for one test. `send` needs no socket, and posts if it is given a body. */
export function start(options = {}, model = atlas) {
  const app = createServer(model, options);
  onTestFinished(() => app.close());
  const send = (url, body, headers) => app.inject({ url, method: body ? 'POST' : 'GET', body, headers });
  return { app, send };
}

/** A step that begins when it is called, and ends when the test lets it. */
export function gate() {
  let open, onEntry;
  const opened = new Promise((resolve) => (open = resolve));
  const entered = new Promise((resolve) => (onEntry = resolve));
  return { open, entered, pass: () => (onEntry(), opened) };
}

export const gatedAtlas = ({ pass }) => ({
  ...atlas,
  askMany: (...args) => pass().then(() => atlas.askMany(...args)),
});
