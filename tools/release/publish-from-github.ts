// The release workflow's last step. It changes the checkout, which the workflow then throws away.
import { execFileSync } from 'node:child_process';
import { setRepository } from './set-repository.js';
import { ROOT } from './workspace.js';

const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_SHA: commit } = process.env;
if (!server || !repository || !commit)
  throw new Error('This runs in GitHub Actions. By hand, run `npx changeset publish`.');

await setRepository(ROOT, `${server}/${repository}`, commit);
execFileSync('npx', ['changeset', 'publish'], { cwd: ROOT, stdio: 'inherit' });
