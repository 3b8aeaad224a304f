import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, it } from 'vitest';

/** The packages that a source file imports at once, itself or through the other files of its package. */
async function packagesLoadedBy(file) {
  const { metafile } = await build({
    entryPoints: [join(import.meta.dirname, '../..', file)],
    ...{ bundle: true, packages: 'external', format: 'esm', metafile: true, write: false },
  });
  const reached = new Set([Object.values(metafile.outputs)[0].entryPoint]);
  for (const name of reached) {
    for (const { kind, path } of metafile.inputs[name]?.imports ?? [])
      if (kind !== 'dynamic-import') reached.add(path);
  }
  return [...reached].filter((name) => !(name in metafile.inputs)).join(' ');
}

it.each([
  ['kbqa/src/cli.ts', 'commander', /@kbqa/],
  ['kbqa/src/ask-command.ts', '@kbqa/pipeline/open', /server/],
  ['kbqa/src/mcp-command.ts', '@kbqa/server/mcp', /server( |$)/],
  ['server/src/index.ts', 'fastify', /modelcontextprotocol/],
  ['server/src/mcp.ts', '@modelcontextprotocol/server', /fastify|prom-client/],
])('%s loads %s, and nothing like %s', async (file, needed, unwanted) => {
  const packages = await packagesLoadedBy(file);
  expect(packages).toContain(needed);
  expect(packages).not.toMatch(unwanted);
});
