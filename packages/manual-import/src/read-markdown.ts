import MarkdownIt from 'markdown-it';
import type { Reading } from './part.js';
import { readHtml } from './read-html.js';

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?=[\w-]+ ?[:=])([^]*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)/;
const TITLE = /^title ?[:=] *(["']?)(.+)\1$/m;
/** MkDocs writes `!!! warning "Title"`, and indents the text below it. */
const INDENTED_ADMONITION = /^( {0,12})(?:!!!|\?\?\?\+?) (\w+)(?: "(.*)")? *\n((?:\n*\1(?: {4}|\t).*\n)+)/gm;
/** Docusaurus and VitePress write `:::warning Title`, and close it with `:::`. */
const FENCED_ADMONITION =
  /^( {0,12}):{3,5} ?\{?(\w+)\}?(?:[ []([^\]\n]*)\]?)?\n((?:(?! *:::).*\n){1,100}) *:{3,5} *$/gm;

const markdown = new MarkdownIt({ html: true });

// A name in angle brackets, such as <your key>, is no element, and the reader needs to see it.
const KNOWN_TAG =
  /^<(?:[!?]|\/?(?:a|abbr|b|big|br|center|cite|code|del|div|em|font|h\d|hr|i|img|ins|kbd|li|mark|ol|p|picture|pre|s|samp|small|source|span|strong|sub|sup|table|t[dhrt]|u|ul|var|details|summary)[\s/>])/i;
markdown.renderer.rules.html_inline = (tokens, at) => {
  const { content } = tokens[at];
  return KNOWN_TAG.test(content) ? content : markdown.utils.escapeHtml(content);
};

function asAlert(_: string, indent: string, kind: string, title: string | undefined, body: string): string {
  const lines = body.split('\n');
  const margin = lines.find((line) => line.trim())?.search(/\S/) ?? 0;
  const text = lines.map((line) => line.slice(Math.min(margin, Math.max(0, line.search(/\S/)))));
  const heading = title && title.toLowerCase() !== kind.toLowerCase() ? [title, ''] : [];
  return [`[!${kind}]`, '', ...heading, ...text].map((line) => `${indent}> ${line}\n`).join('') + '\n';
}

const asLabel = (_: string, before: string, kind: string): string =>
  `${before}**${kind[0].toUpperCase()}${kind.slice(1).toLowerCase()}:** `;

export function readMarkdown(text: string): Reading {
  const frontMatter = FRONT_MATTER.exec(text);
  const body = `${text.slice(frontMatter?.[0].length)}\n`
    .replace(INDENTED_ADMONITION, asAlert)
    .replace(FENCED_ADMONITION, asAlert)
    .replace(/^( {0,12}> ?)\[!(\w+)\]/gm, asLabel);
  const html = markdown
    .render(body)
    .replace(/<h(\d)>(.{0,300}?) ?\{ ?#([\w.:-]+) ?\}(?=<\/h)/g, '<h$1 id="$3">$2');
  // Markdown has an easy way to write a heading, so bold lines are headings only where it is never used.
  const { parts } = readHtml(html, { boldHeadings: !/<h\d/.test(html) });
  return { title: TITLE.exec(frontMatter?.[2].replace(/ +$/gm, '') ?? '')?.[2], parts };
}
