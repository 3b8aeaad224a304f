import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { Converter } from 'typedoc';

/** The name by which users import each entry, by its source file. */
const entries = new Map(
  readdirSync('packages').flatMap((folder) => {
    const { name, exports } = JSON.parse(readFileSync(`packages/${folder}/package.json`, 'utf8'));
    return Object.entries(exports).map(([path, entry]) => [
      posix.join('packages', folder, entry['@kbqa/source']),
      posix.join(name, path),
    ]);
  }),
);

// TypeDoc would name a module for its file, as `kb-index/src/node`.
function nameModulesAsImported({ converter }) {
  converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const module of project.children) {
      const { packageName, packagePath } = project.getSymbolIdFromReflection(module);
      module.name = entries.get(posix.join('packages', posix.basename(packageName), packagePath));
    }
  });
}

export default {
  name: 'kbqa',
  entryPoints: [...entries.keys()],
  plugin: [nameModulesAsImported],
  out: 'docs/api',
  readme: 'none',
  disableSources: true,
  excludeExternals: true,
  // `npm run typecheck` reports these.
  skipErrorChecking: true,
  treatWarningsAsErrors: true,
};
