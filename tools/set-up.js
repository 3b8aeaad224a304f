// Installs the dependencies unless they are all there, so that `npm start` and `npm test` work on a fresh clone.
import { spawnSync } from 'node:child_process';

// Input piped to `npm start` is the user's questions, so npm must not read it.
const npm = (command, output) =>
  spawnSync(`npm ${command} --include=dev`, { shell: true, stdio: ['ignore', output, output] }).status;

if (npm('ls', 'ignore') !== 0) process.exitCode = npm('ci', 'inherit') ?? 1;
