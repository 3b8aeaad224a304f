import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { BIN } from './command.js';

/** A path, with a body to post or none to get. */
export type Request = readonly [path: string, body?: object];

/** Starts the built `kbqa serve` on a free port of loopback. */
export async function startServer(folder: string, threads: number) {
  const args = [BIN, 'serve', folder, '--port', '0', '--threads', String(threads)];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  process.on('exit', () => child.kill());
  const port = await new Promise<number>((resolve, reject) => {
    createInterface(child.stderr).on('line', (line) => {
      const port = /127\.0\.0\.1:(\d+)/.exec(line)?.[1];
      if (port) resolve(Number(port));
      else console.error(line);
    });
    void exited.then(() => reject(new Error('The server did not start.')));
  });
  return {
    port,
    async metric(name: string): Promise<number> {
      const text = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
      return Number(new RegExp(`^${name} (.+)$`, 'm').exec(text)?.[1]);
    },
    stop: () => child.kill() && exited,
  };
}

/**
 * Keeps one request in flight on each connection until there are no more, and tells `onResponse` of each status.
 * It speaks HTTP over bare sockets, since Node's client would take more of the cores than the server does.
 */
export async function sendAll(
  port: number,
  connections: number,
  requests: Iterator<Request>,
  onResponse: (status: number, milliseconds: number) => void,
): Promise<void> {
  const converse = (resolve: () => void, reject: (error: Error) => void) => {
    const socket = connect({ port, host: '127.0.0.1', noDelay: true }, sendNext);
    let [sentAt, status, bytesLeft] = [0, 0, 0];
    function sendNext() {
      const next = requests.next();
      if (next.done) return void socket.end(resolve);
      const [path, body] = next.value;
      const json = body ? JSON.stringify(body) : '';
      const headers = `Host: 127.0.0.1\r\nContent-Type: application/json\r\nContent-Length: ${Buffer.byteLength(json)}`;
      sentAt = performance.now();
      socket.write(`${body ? 'POST' : 'GET'} ${path} HTTP/1.1\r\n${headers}\r\n\r\n${json}`);
    }
    socket.on('error', reject).on('end', () => reject(new Error('The server closed a connection.')));
    socket.on('data', (chunk) => {
      if (bytesLeft === 0) {
        const head = chunk.toString('latin1', 0, chunk.indexOf('\r\n\r\n') + 4);
        status = Number(head.split(' ', 2)[1]);
        bytesLeft = head.length + Number(/content-length: (\d+)/i.exec(head)?.[1]);
      }
      bytesLeft -= chunk.length;
      if (bytesLeft > 0) return;
      onResponse(status, performance.now() - sentAt);
      sendNext();
    });
  };
  await Promise.all(Array.from({ length: connections }, () => new Promise<void>(converse)));
}
