import { defaultTreeAdapter, parse, type DefaultTreeAdapterTypes } from 'parse5';
import { Refusal } from './refusal.js';

export type Element = DefaultTreeAdapterTypes.Element;
export type Node = DefaultTreeAdapterTypes.ChildNode;

const MAX_DEPTH = 500;

export const isElement = (node: Node): node is Element => 'tagName' in node;

export const attribute = (element: Element, name: string): string | undefined =>
  element.attrs.find((found) => found.name === name)?.value;

export const childrenNamed = (element: Element, ...names: string[]): Element[] =>
  element.childNodes.filter((node): node is Element => isElement(node) && names.includes(node.tagName));

export function findElement(root: Element, test: (element: Element) => boolean): Element | undefined {
  for (const node of root.childNodes) {
    const found = isElement(node) && (test(node) ? node : findElement(node, test));
    if (found) return found;
  }
  return undefined;
}

/** All the text below a node, with its spaces as they are written. */
export function rawText(node: Node): string {
  if (!isElement(node)) return 'value' in node ? node.value : '';
  return node.tagName === 'br' ? '\n' : node.childNodes.map(rawText).join('');
}

/** The `html` element of the tree that a browser would build. */
export function parseHtml(html: string): Element {
  let depth = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPush() {
      if (++depth > MAX_DEPTH)
        throw new Refusal(`Its elements are nested over ${MAX_DEPTH} deep, which is the limit.`);
    },
    onItemPop: () => void depth--,
  };
  return parse(html, { treeAdapter }).childNodes.find(isElement)!;
}
