import MarkdownIt, { type Token } from 'markdown-it';
import { defaultTreeAdapter as tree, html } from 'parse5';
import { parseHtml, type Element } from './html-tree.js';

// A name in angle brackets, such as <your key>, is no element, and the reader needs to see it.
const KNOWN_TAG =
  /^<(?:[!?]|\/?(?:a|abbr|b|big|br|center|cite|code|del|div|em|font|h\d|hr|i|img|ins|kbd|li|mark|ol|p|picture|pre|s|samp|small|source|span|strong|sub|sup|table|t[dhrt]|u|ul|var|details|summary)[\s/>])/i;
const ANCHOR_TAG = /^<a (?:name|id)="([^"&]*)">$/;
const HEADING_ID = / ?\{ ?#([\w.:-]+) ?\}$/;
/** Anything deeper is left to the HTML parser, which has the limit. */
const MAX_DEPTH = 200;

const markdown = new MarkdownIt({ html: true });
// Targets are kept decoded, so encoding them would be wasted.
markdown.normalizeLink = (target) => target;

/** Markdown takes any such name for a block of HTML if it has a line to itself. */
function showPlaceholders(block: string, closed: ReadonlySet<string>): string {
  return block.replace(/<([\w-]+)( [^<>=]*)?>/g, (tag, name: string) =>
    html.getTagID(name.toLowerCase()) === html.TAG_ID.UNKNOWN &&
    !KNOWN_TAG.test(tag) &&
    !closed.has(`</${name}`)
      ? markdown.utils.escapeHtml(tag)
      : tag,
  );
}

function tokenise(text: string): Token[] {
  const tokens = markdown.parse(text, {});
  const closed = new Set(text.match(/<\/[\w-]+/g));
  for (const token of tokens)
    if (token.type === 'html_block') token.content = showPlaceholders(token.content, closed);
  tokens.forEach(({ children }, at) => {
    if (!children) return;
    for (const child of children) {
      if (child.type === 'html_inline' && !KNOWN_TAG.test(child.content)) child.type = 'text';
    }
    const last = children.at(-1);
    if (tokens[at - 1].type !== 'heading_open' || last?.type !== 'text') return;
    const id = HEADING_ID.exec(last.content);
    if (!id) return;
    tokens[at - 1].attrSet('id', id[1]);
    last.content = last.content.slice(0, id.index);
  });
  return tokens;
}

function addElement(parent: Element, tag: string, attributes?: Token['attrs']): Element {
  const attrs = attributes?.map(([name, value]) => ({ name, value: String(value) })) ?? [];
  const element = tree.createElement(tag, html.NS.HTML, attrs);
  tree.appendChild(parent, element);
  return element;
}

/** Adds tokens below the last open element. It gives up at raw HTML, unless that is an empty anchor. */
function addTokens(tokens: Token[], open: Element[]): boolean {
  for (let at = 0; at < tokens.length; at++) {
    const { type, tag, nesting, attrs, content, children, hidden } = tokens[at];
    const parent = open[open.length - 1];
    // Of the line breaks around rendered blocks only these count, since a label is known by starting a line.
    if (type === 'paragraph_open' && at > 0 && !(hidden && tokens[at - 1].type === 'list_item_open')) {
      tree.insertText(parent, '\n');
    }
    if (hidden) continue;
    if (nesting > 0) {
      if (open.push(addElement(parent, tag, attrs)) > MAX_DEPTH) return false;
    } else if (nesting < 0) open.pop();
    else if (type === 'text') {
      if (content) tree.insertText(parent, content);
    } else if (type === 'inline') {
      if (!addTokens(children ?? [], open)) return false;
    } else if (type === 'softbreak' || type === 'hardbreak') {
      if (type === 'hardbreak') addElement(parent, 'br');
      tree.insertText(parent, '\n');
    } else if (type === 'code_inline') tree.insertText(addElement(parent, 'code'), content);
    else if (type === 'fence' || type === 'code_block') tree.insertText(addElement(parent, 'pre'), content);
    else if (type === 'hr') addElement(parent, 'hr');
    else if (type === 'image') {
      const alt = markdown.renderer.renderInlineAsText(children ?? [], markdown.options, {});
      addElement(parent, 'img', [['alt', alt]]);
    } else {
      const name = type === 'html_inline' ? ANCHOR_TAG.exec(content)?.[1] : undefined;
      const next = tokens.at(++at);
      if (name === undefined || next?.type !== 'html_inline' || next.content !== '</a>') return false;
      addElement(parent, 'a', [['name', name]]);
    }
  }
  return true;
}

/** The tree of the rendered Markdown. Writing and parsing HTML is slow, so only text with HTML of its own goes that way. */
export function markdownTree(text: string): Element {
  const tokens = tokenise(text);
  const root = tree.createElement('html', html.NS.HTML, []);
  return addTokens(tokens, [root]) ? root : parseHtml(markdown.renderer.render(tokens, markdown.options, {}));
}
