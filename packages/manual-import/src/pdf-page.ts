import type { getDocumentProxy } from 'unpdf';
import { readDrawing, type Drawing, type Operators } from './pdf-drawing.js';

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type PdfPage = Awaited<ReturnType<Pdf['getPage']>>;

/** In points from the top left of the page as it is shown. */
export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** The paragraph, heading or list item of a tagged PDF that some text is in. */
interface Tag {
  role: string;
}

/** Text on one baseline, which is its `bottom`. */
export interface Run extends Box {
  text: string;
  size: number;
  bold: boolean;
  fixedWidth: boolean;
  /** Its place in the order of drawing. */
  order: number;
  tag?: Tag;
  /** Whether it is tagged as no part of the text. */
  artifact?: boolean;
  /** The alt text of the pictures that come just before it. */
  pictures?: string[];
  destinations?: unknown[];
}

export interface Page extends Drawing {
  number: number;
  height: number;
  runs: Run[];
  /** The alt text of pictures that no text follows. */
  lastPictures: string[];
  /** Whether it has text whose font does not say which letters it shows. */
  garbled: boolean;
}

interface TagNode {
  role?: string;
  id?: string;
  alt?: string;
  children?: TagNode[];
}

const BOLD = /bold|black|heavy|demi|-medi(?:ital)?$|(?:cm|sf)(?:ss)?bx|[-.]bd?$/i;
const FIXED_WIDTH = /courier|mono(?!type)|consol|menlo|typewriter|nimbusmon|(?:cm|sf|tx)tt/i;
const DINGBATS = /dings|dingbats/i;
const BLOCK_ROLE = /^(?:P|H\d?|Title|LI|TOCI|Caption)$/;

/** Finds the tag of each piece of marked content, and the pictures that come before it. */
function readTags(root: TagNode | null) {
  const contents = new Map<string, { tag?: Tag; pictures: string[] }>();
  let pictures: string[] = [];
  const visit = ({ role = '', id, alt, children = [] }: TagNode, tag?: Tag): void => {
    if (role === 'Figure') return void (alt && pictures.push(alt));
    if (id) {
      contents.set(id, { tag, pictures });
      pictures = [];
    }
    const own = BLOCK_ROLE.test(role) && !(role === 'P' && tag) ? { role } : tag;
    for (const child of children) visit(child, own);
  };
  if (root) visit(root);
  return { contents, pictures };
}

function fontName({ commonObjs }: PdfPage, id: string): string {
  return (commonObjs.has(id) && (commonObjs.get(id) as { name?: string } | null)?.name) || '';
}

export async function readPage(pdf: Pdf, number: number, operators: Operators): Promise<Page> {
  const page = await pdf.getPage(number);
  const viewport = page.getViewport({ scale: 1 });
  const [a, b, c, d, e, f] = viewport.transform;
  const place = (x: number, y: number) => [a * x + c * y + e, b * x + d * y + f];
  // This also loads the fonts, whose names tell their weight.
  const drawing = readDrawing(
    await page.getOperatorList({ annotationMode: 0 }),
    viewport.transform,
    operators,
  );
  const { items } = await page.getTextContent({ includeMarkedContent: true });
  const tags = readTags(await page.getStructTree().catch(() => null));
  const marks: { id?: string; tag?: string }[] = [];
  const upright: Run[] = [];
  const turned: Run[] = [];
  let pictures: string[] = [];
  for (const item of items) {
    if (!('str' in item)) {
      if (item.type === 'endMarkedContent') marks.pop();
      else marks.push(item);
      pictures.push(...(tags.contents.get(item.id)?.pictures.splice(0) ?? []));
      continue;
    }
    if (!item.str.trim()) continue;
    const [p, q, r, s, x, y] = item.transform as number[];
    const [across, down] = [a * p + c * q, b * p + d * q];
    const [pageX, pageY] = place(x, y);
    const isUpright = across > 10 * Math.abs(down);
    // Sideways text is laid out as if the page were turned to read it.
    const sideways = down < 0 ? [viewport.height - pageY, pageX] : [pageY, viewport.width - pageX];
    const [left, bottom] = isUpright ? [pageX, pageY] : sideways;
    if (!isUpright && Math.abs(down) < 10 * Math.abs(across)) continue;
    const size = Math.hypot(r, s) || 1;
    const font = fontName(page, item.fontName);
    (isUpright ? upright : turned).push({
      text: DINGBATS.test(font) && /^[ -ÿ]$/.test(item.str) ? '•' : item.str,
      left,
      right: left + item.width,
      top: bottom - 0.75 * size,
      bottom,
      size,
      bold: BOLD.test(font),
      fixedWidth: FIXED_WIDTH.test(font),
      order: upright.length + turned.length,
      tag: tags.contents.get(marks.findLast((mark) => mark.id)?.id ?? '')?.tag,
      artifact: marks.some((mark) => mark.tag === 'Artifact'),
      pictures,
    });
    pictures = [];
  }
  const isTurned = turned.length > 2 * upright.length;
  const runs = isTurned ? turned : upright;
  for (const { dest, rect } of (await page.getAnnotations()) as { dest?: unknown; rect: number[] }[]) {
    const [x, y] = place((rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2);
    const run =
      dest && runs.find((run) => run.left <= x && x <= run.right && Math.abs(run.bottom - y) < run.size);
    if (run) ((run as Run).destinations ??= []).push(dest);
  }
  page.cleanup();
  const text = runs.map((run) => run.text).join('');
  const garbled = text.replace(/[^\p{Cc}\p{Co}\uFFFD]/gu, '').length > 0.3 * text.length + 10;
  return {
    ...drawing,
    ...(isTurned && { rules: [], dots: [] }),
    number,
    height: isTurned ? viewport.width : viewport.height,
    runs: garbled ? [] : runs,
    lastPictures: [...pictures, ...tags.pictures],
    garbled,
  };
}
