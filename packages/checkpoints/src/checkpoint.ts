import type { ModelFiles } from '@kbqa/answerer';
import { InputError } from '@kbqa/kb-index';
import { readFileSync, statSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { cachePath, digestOf, digestOfFile, makeOnce } from './cache.js';
import { openRepository, type Repository } from './hub.js';
import type { CheckpointSource, Listeners } from './models.js';

const HUB_NAME = /^\w[\w.-]*(\/\w[\w.-]*)?$/;
const SUBFOLDER = /^(onnx|\d+_\w+)$/;
const SETTINGS =
  /^((config|tokenizer|tokenizer_config|special_tokens_map|modules|sentence_bert_config|config_sentence_transformers|\d+_\w+\/config|model\.safetensors\.index)\.json|vocab\.txt)$/;
const SAFETENSORS = /^model(-\d+-of-\d+)?\.safetensors$/;
const ONNX = /^(onnx\/)?\w+\.onnx(_data(_\d+)?)?$/;

/** The part of config.json that is read whatever the architecture. */
export interface Config {
  model_type?: string;
  max_position_embeddings?: number;
}

/** A checkpoint whose settings and tokenizer are on disk. Its weights are fetched when they are needed. */
export class Checkpoint {
  readonly config: Config;

  private constructor(
    readonly name: string,
    private readonly repository: Repository,
    private readonly signal?: AbortSignal,
  ) {
    const config = this.json<Config>('config.json');
    if (!config) throw new InputError(`"${name}" is not a checkpoint: it has no config.json.`);
    this.config = config;
  }

  static async open(source: CheckpointSource, listeners: Listeners): Promise<Checkpoint> {
    listeners.signal?.throwIfAborted();
    const repository = await locate(source, listeners);
    await repository.fetch(repository.paths.filter((path) => SETTINGS.test(path)));
    return new Checkpoint(typeof source === 'string' ? source : 'stored files', repository, listeners.signal);
  }

  get folder(): string {
    return this.repository.folder;
  }

  get settings(): string[] {
    return this.pathsLike(SETTINGS);
  }

  get safetensors(): string[] {
    const paths = this.pathsLike(SAFETENSORS);
    return paths.includes('model.safetensors') ? ['model.safetensors'] : paths;
  }

  get onnx(): string[] {
    return this.pathsLike(ONNX);
  }

  text(path: string): string | undefined {
    return this.settings.includes(path) ? readFileSync(join(this.folder, path), 'utf8') : undefined;
  }

  json<Content>(path: string): Content | undefined {
    const text = this.text(path);
    try {
      return text === undefined ? undefined : (JSON.parse(text) as Content);
    } catch (cause) {
      const file = join(this.folder, path);
      throw new InputError(`The file is damaged. ${(cause as Error).message}`, { file, cause });
    }
  }

  /** Brings the files to disk, and gives their full paths. */
  async fetch(paths: readonly string[]): Promise<string[]> {
    await this.repository.fetch(paths);
    return paths.map((path) => join(this.folder, path));
  }

  /** Depends on the files' content alone, so a copy of the checkpoint has the same. */
  async digest(paths: readonly string[]): Promise<string> {
    const digests: string[] = [];
    for (const file of await this.fetch(paths)) digests.push(await digestOfFile(file, this.signal));
    return digestOf(digests.join());
  }

  /** For weights or a tokenizer in a form that only Python reads. */
  lacks(what: string): InputError {
    return new InputError(
      `"${this.name}" has no ${what}. Open it with Python's transformers, call save_pretrained(FOLDER) on ` +
        'the model and on its tokenizer, and give that folder instead.',
    );
  }

  private pathsLike(pattern: RegExp): string[] {
    return this.repository.paths.filter((path) => pattern.test(path)).sort();
  }
}

async function locate(source: CheckpointSource, listeners: Listeners): Promise<Repository> {
  if (typeof source !== 'string') return openFolder(await store(source));
  if (statSync(source, { throwIfNoEntry: false })?.isDirectory()) return openFolder(resolve(source));
  if (HUB_NAME.test(source)) return openRepository(source, listeners);
  throw new InputError(
    `"${source}" is neither a folder nor a name on Hugging Face, such as "google/flan-t5-base".`,
  );
}

async function openFolder(folder: string): Promise<Repository> {
  const paths = await readdir(folder);
  for (const inner of paths.filter((path) => SUBFOLDER.test(path)))
    if (statSync(join(folder, inner)).isDirectory())
      paths.push(...(await readdir(join(folder, inner))).map((name) => `${inner}/${name}`));
  return { folder, paths, fetch: () => Promise.resolve() };
}

/** ONNX Runtime maps its weights from disk, so files that come as bytes are put there. */
function store(files: ModelFiles): Promise<string> {
  const paths = Object.keys(files)
    .filter((path) => [SETTINGS, SAFETENSORS, ONNX].some((pattern) => pattern.test(path)))
    .sort();
  const key = digestOf(JSON.stringify(paths.map((path) => [path, digestOf(files[path])])));
  return makeOnce(cachePath('stored', key), async (draft) => {
    await mkdir(draft);
    for (const path of paths) {
      await mkdir(dirname(join(draft, path)), { recursive: true });
      await writeFile(join(draft, path), files[path], { flush: true });
    }
  });
}
