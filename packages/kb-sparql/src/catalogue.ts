import { InputError, KbIndex, type Predicate } from '@kbqa/kb-index';

/** All that is kept of a store outside it. */
export interface Catalogue {
  /** With no credentials. */
  url: string;
  /** None stands for the store's default graph. */
  graphs: readonly string[];
  languages: readonly string[];
  predicates: readonly Predicate[];
  /** The predicates whose values come in more than one language. */
  translated: readonly string[];
  /** The entities and literals that a question can name, with none of the store's facts. */
  terms: KbIndex;
}

export type Files = Readonly<Record<string, Uint8Array>>;

const VERSION = 1;
const DESCRIPTION_FILE = 'endpoint.json';
const NAMES_FILE = 'names.bin';

export function encodeCatalogue({ terms, ...description }: Catalogue): Record<string, Uint8Array> {
  return {
    [DESCRIPTION_FILE]: new TextEncoder().encode(JSON.stringify({ version: VERSION, ...description })),
    [NAMES_FILE]: terms.toBytes(),
  };
}

function readDescription(bytes: Uint8Array): Omit<Catalogue, 'terms'> & { version: number } {
  try {
    return JSON.parse(new TextDecoder().decode(bytes)) as ReturnType<typeof readDescription>;
  } catch (cause) {
    throw new InputError('This is damaged. Connect to the endpoint again.', {
      file: DESCRIPTION_FILE,
      cause,
    });
  }
}

export function decodeCatalogue(files: Files): Catalogue {
  const missing = [DESCRIPTION_FILE, NAMES_FILE].find((name) => !Object.hasOwn(files, name));
  if (missing) throw new InputError(`There is no ${missing}. Connect to the endpoint again.`);
  const { version, ...description } = readDescription(files[DESCRIPTION_FILE]);
  if (version !== VERSION) {
    throw new InputError(
      `This has format ${version}, and this release reads format ${VERSION}. Upgrade kbqa.`,
      {
        file: DESCRIPTION_FILE,
      },
    );
  }
  return { ...description, terms: KbIndex.fromBytes(files[NAMES_FILE], { file: NAMES_FILE }) };
}
