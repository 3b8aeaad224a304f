import { InputError } from '@kbqa/kb-index';

/** Numbers and booleans keep their spelling, so that long ids lose no digits. */
export type Json = string | null | Json[] | JsonObject;

export class JsonObject extends Map<string, Json> {
  constructor(readonly line: number) {
    super();
  }
}

const MAX_DEPTH = 100;

export interface JsonParser {
  (text: string, file: string, firstLine?: number): Json;
}

interface JsonOptions {
  /** Refuses comments and trailing commas. */
  strict?: boolean;
  onNumber?: (text: string) => void;
}

/** A parser whose errors name their line. */
export async function loadJsonParser({ strict = false, onNumber }: JsonOptions = {}): Promise<JsonParser> {
  const { visit, printParseErrorCode } = await import('jsonc-parser');
  return (text, file, firstLine = 1) => {
    const top: Json[] = [];
    const open: (Json[] | JsonObject)[] = [top];
    let key = '';
    const add = (value: Json) => {
      const parent = open[open.length - 1];
      if (Array.isArray(parent)) parent.push(value);
      else parent.set(key, value);
    };
    const enter = (value: Json[] | JsonObject, line: number) => {
      if (open.length > MAX_DEPTH) {
        throw new InputError(`This JSON is nested over ${MAX_DEPTH} deep.`, { file, line: firstLine + line });
      }
      add(value);
      open.push(value);
    };
    const leave = () => void open.pop();
    visit(
      text,
      {
        onObjectBegin: (_offset, _length, line) => enter(new JsonObject(firstLine + line), line),
        onArrayBegin: (_offset, _length, line) => enter([], line),
        onObjectEnd: leave,
        onArrayEnd: leave,
        onObjectProperty: (property) => void (key = property),
        onLiteralValue(value: unknown, offset, length) {
          if (typeof value === 'string' || value === null) return add(value);
          const written = text.slice(offset, offset + length);
          if (typeof value === 'number') onNumber?.(written);
          add(written);
        },
        onError(code, offset, length, line) {
          const fault = printParseErrorCode(code)
            .replace(/\B[A-Z]/g, ' $&')
            .toLowerCase();
          const place =
            length > 0 ? JSON.stringify(text.slice(offset, offset + Math.min(length, 30))) : 'the end';
          throw new InputError(`This is not valid JSON: ${fault} at ${place}.`, {
            file,
            line: firstLine + line,
          });
        },
      },
      { allowTrailingComma: !strict, disallowComments: strict },
    );
    return top[0];
  };
}
