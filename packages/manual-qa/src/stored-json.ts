import type { ModelFiles } from '@kbqa/answerer';
import { InputError } from '@kbqa/kb-index';

const VERSION = 1;

export const writeJson = (name: string, content: object): ModelFiles => ({
  [name]: new TextEncoder().encode(JSON.stringify({ ...content, version: VERSION })),
});

export function readJson<Content>(files: ModelFiles, name: string): Content {
  if (!files[name]) throw new InputError(`These files are not a manual's, since ${name} is missing.`);
  const { version, ...content } = JSON.parse(new TextDecoder().decode(files[name])) as { version: number };
  if (version !== VERSION)
    throw new InputError(`A newer version of kbqa wrote this manual, in format ${version}. Upgrade kbqa.`);
  return content as Content;
}
