import { isHeading } from './html-roles.js';
import { findElement } from './html-tree.js';
import { markdownTree } from './markdown-tree.js';
import type { Reading } from './part.js';
import { readTree } from './read-html.js';

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?=[\w-]+ ?[:=])([^]*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)/;
const TITLE = /^title ?[:=] *(["']?)(.+)\1$/m;
/** MkDocs writes `!!! warning "Title"`, and indents the text below it. */
const INDENTED_ADMONITION = /^( {0,12})(?:!!!|\?\?\?\+?) (\w+)(?: "(.*)")? *\n((?:\n*\1(?: {4}|\t).*\n)+)/gm;
/** Docusaurus and VitePress write `:::warning Title`, and close it with `:::`. */
const FENCED_ADMONITION =
  /^( {0,12}):{3,5} ?\{?(\w+)\}?(?:[ []([^\]\n]*)\]?)?\n((?:(?! *:::).*\n){1,100}) *:{3,5} *$/gm;

function asAlert(_: string, indent: string, kind: string, title: string | undefined, body: string): string {
  const lines = body.split('\n');
  const margin = lines.find((line) => line.trim())?.search(/\S/) ?? 0;
  const text = lines.map((line) => line.slice(Math.min(margin, Math.max(0, line.search(/\S/)))));
  const heading = title && title.toLowerCase() !== kind.toLowerCase() ? [title, ''] : [];
  return [`[!${kind}]`, '', ...heading, ...text].map((line) => `${indent}> ${line}\n`).join('') + '\n';
}

const asLabel = (_: string, before: string, kind: string): string =>
  `${before}**${kind[0].toUpperCase()}${kind.slice(1).toLowerCase()}:** `;

/** Writes every kind of admonition as a quotation that starts with its label. */
function quoteAdmonitions(text: string): string {
  // Few files have any, and looking for a marker is far quicker than trying a pattern on every line.
  if (text.includes('!!!') || text.includes('???')) text = text.replace(INDENTED_ADMONITION, asAlert);
  if (text.includes(':::')) text = text.replace(FENCED_ADMONITION, asAlert);
  return text.includes('[!') ? text.replace(/^( {0,12}> ?)\[!(\w+)\]/gm, asLabel) : text;
}

export function readMarkdown(text: string): Reading {
  const frontMatter = FRONT_MATTER.exec(text);
  const root = markdownTree(quoteAdmonitions(`${text.slice(frontMatter?.[0].length)}\n`));
  // Markdown has an easy way to write a heading, so bold lines are headings only where it is never used.
  const { parts } = readTree(root, { boldHeadings: !findElement(root, isHeading) });
  return { title: TITLE.exec(frontMatter?.[2].replace(/ +$/gm, '') ?? '')?.[2], parts };
}
