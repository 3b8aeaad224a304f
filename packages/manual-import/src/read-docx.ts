import { strFromU8, strToU8, unzipSync, zipSync, type Unzipped } from 'fflate';
import mammoth from 'mammoth';
import { cleanText } from './clean-text.js';
import { parseHtml, rawText } from './html-tree.js';
import { isWarningWord } from './notices.js';
import type { Reading } from './part.js';
import { readHtml } from './read-html.js';
import { Refusal } from './refusal.js';

const MAX_XML_MEGABYTES = 50;
const BODY = /^word\/document\d*\.xml$/;
const CODE = "pre:separator('\\n')";
const LIST_MARK = 'kbqa-list-';

/** The part of Mammoth's document tree that is used here. */
interface WordElement {
  type: string;
  children?: WordElement[];
  name?: string;
  value?: string;
  font?: string | null;
  styleName?: string | null;
  numbering?: { level: string; isOrdered: boolean } | null;
}

/** Unpacks all but the pictures. No entry can grow past the size that it declares. */
function unpackXml(bytes: Uint8Array): Unzipped {
  let size = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(?:xml|rels)$/.test(name)) return false;
      if ((size += originalSize) <= MAX_XML_MEGABYTES << 20) return true;
      throw new Refusal(`Its text unpacks to over ${MAX_XML_MEGABYTES} MB, which is the limit. Split it.`);
    },
  });
}

/** Tells Mammoth what the document's own styles mean, in any language. */
function styleMap(styles: string): string[] {
  const rules = [
    "p[style-name^='toc '] => !",
    "p[style-name='table of figures'] => !",
    `p[style-name='Code'] => ${CODE}`,
  ];
  for (const style of styles.split('<w:style ').slice(1)) {
    const name = /<w:name w:val="([^"'\\&]+)"/.exec(style)?.[1];
    if (!name) continue;
    const rule = (element: string) => rules.push(`p[style-name='${name}'] => ${element}`);
    const level =
      /<w:outlineLvl w:val="([0-8])"/.exec(style)?.[1] ??
      /<w:basedOn w:val="Heading([1-6])"/.exec(style)?.[1];
    const warning = name.split(/[\s_-]+/).find(isWarningWord);
    if (warning) rule(`div.${warning} > p:fresh`);
    else if (/\b(?:code|preformatted)\b/i.test(name)) rule(CODE);
    else if (name === 'Title') rule('p.title:fresh');
    else if (level && !style.includes('<w:outlineLvl w:val="9"')) {
      rule(`h${Math.min(6, Number(level) + Number(style.includes('<w:outlineLvl')))}:fresh`);
    }
  }
  return rules;
}

/** Mammoth drops simple fields, such as a figure's number, along with their text. */
const unwrapFields = (xml: string): string => xml.replace(/<\/?w:fldSimple\b[^<>]*>/g, '');

/** Mammoth forgets which list a paragraph is in, so a bookmark carries that through. */
const markLists = (xml: string): string =>
  xml.replace(
    /<w:numId w:val="(\d+)" ?\/>[^]{0,1500}?<\/w:pPr>/g,
    `$&<w:bookmarkStart w:id="0" w:name="${LIST_MARK}$1"/>`,
  );

/** Starts each step with the number that Word shows, which tells a continued list from a new one. */
function numberSteps(element: WordElement, counts = new Map<string, number>()): WordElement {
  const [first] = element.children ?? [];
  if (first?.name?.startsWith(LIST_MARK)) {
    element.children!.shift();
    if (element.numbering?.isOrdered && element.numbering.level === '0') {
      counts.set(first.name, (counts.get(first.name) ?? 0) + 1);
      element.children!.unshift({ type: 'text', value: `${LIST_MARK}${counts.get(first.name)};` });
    }
  }
  for (const child of element.children ?? []) numberSteps(child, counts);
  return element;
}

/** Takes a paragraph for code if it is all in a typewriter font, and most others are not. */
function markCode(document: WordElement): WordElement {
  const paragraphs = document.children ?? [];
  const code = paragraphs.filter(({ children = [], numbering }) => {
    const runs = children.filter((child) => child.type === 'run');
    return (
      !numbering && runs.length > 0 && runs.every((run) => /courier|consol|mono\b/i.test(run.font ?? ''))
    );
  });
  if (code.length < paragraphs.length / 2) for (const paragraph of code) paragraph.styleName = 'Code';
  return document;
}

async function convert(bytes: Uint8Array): Promise<{ html: string; properties: string }> {
  const files = unpackXml(bytes);
  const xml = (name: string) => (name in files ? strFromU8(files[name]) : '');
  for (const name of Object.keys(files))
    if (BODY.test(name)) files[name] = strToU8(markLists(unwrapFields(xml(name))));
  const stored = zipSync(files, { level: 0 });
  // Mammoth looks for the first in Node.js, and for the second in a browser.
  const input = { buffer: stored, arrayBuffer: stored.buffer };
  const { value } = await mammoth.convertToHtml(input, {
    styleMap: styleMap(xml('word/styles.xml')),
    includeEmbeddedStyleMap: false,
    transformDocument: (document: WordElement) => markCode(numberSteps(document)),
    convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: '' })),
  });
  const html = value
    .replace(
      new RegExp(`(<li)?(>?)${LIST_MARK}(\\d+);`, 'g'),
      (_, item: string, end: string, number: string) => (item ? `<li value="${number}">` : end),
    )
    .replace(/ <a href="#(?:foot|end)note-ref-\d+">↑<\/a>/g, '');
  return { html, properties: xml('docProps/core.xml') };
}

export async function readDocx(bytes: Uint8Array): Promise<Reading> {
  // Both of these are Microsoft's compound files.
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf) {
    throw new Refusal('This is encrypted, or in the old .doc format. Save it as .docx with no password.');
  }
  const { html, properties } = await convert(bytes).catch((cause: unknown) => {
    if (cause instanceof Refusal) throw cause;
    throw new Refusal('This is not a whole DOCX file. Save it again from your word processor.', { cause });
  });
  const title = /<p class="title">(.{1,500}?)<\/p>/.exec(html) ?? /<dc:title>([^<]+)/.exec(properties);
  return { title: cleanText(rawText(parseHtml(title?.[1] ?? ''))), parts: readHtml(html).parts };
}
