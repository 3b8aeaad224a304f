import { execFile } from 'node:child_process';

/** Runs a program in `folder` and gives what it printed. A failure's message holds all of its output. */
export function run(folder: string, [program, ...args]: string[], env?: NodeJS.ProcessEnv): Promise<string> {
  const options = { cwd: folder, env: { ...process.env, ...env }, maxBuffer: Infinity };
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, options, (error, output) =>
      error ? reject(new Error(`In ${folder}: ${error.message}\n${output}`)) : resolve(output),
    );
    child.stdin?.end();
  });
}
