import { attribute, findElement, type Element } from './html-tree.js';
import { isWarningWord } from './notices.js';

const words = (text: string): Set<string> => new Set(text.split(' '));

const BLOCKS = words(
  'address article aside blockquote body caption center dd details dir div dl dt fieldset figcaption figure ' +
    'footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu ol p pre section summary table tbody ' +
    'td tfoot th thead tr ul',
);
const NEVER_TEXT = words(
  'audio canvas dialog head iframe nav noscript script select style svg template textarea video',
);
const NAVIGATION_ROLES = words('banner contentinfo doc-toc navigation search');
const NAVIGATION_NAMES =
  /(?:^|\s)(?:toc|table-of-contents|breadcrumbs?|nav|navbar|navigation|navheader|navfooter|headerlink|hash-link|skip-link|mw-editsection|sphinxsidebar|linenos)(?:\s|$)/i;

export const isBlock = (element: Element): boolean => BLOCKS.has(element.tagName);

export const headingLevel = ({ tagName }: Element): number =>
  /^h[1-6]$/.test(tagName) ? Number(tagName[1]) : 0;

export const isHeading = (element: Element): boolean => headingLevel(element) > 0;

export const isBold = (element: Element): boolean =>
  element.tagName === 'b' ||
  element.tagName === 'strong' ||
  /font-weight:\s*(?:bold|[6-9]00)/.test(attribute(element, 'style') ?? '');

/** Whether an element is a script, navigation or something else that is no part of the document's text. */
export function isFurniture(element: Element): boolean {
  const { tagName } = element;
  if (NEVER_TEXT.has(tagName)) return true;
  if (tagName === 'footer' || tagName === 'header') {
    return element.parentNode?.nodeName === 'body' && !findElement(element, isHeading);
  }
  if (element.attrs.length === 0 || tagName === 'body') return false;
  const role = attribute(element, 'role') ?? '';
  // A tab that is hidden at first is still part of the text.
  if (role === 'tabpanel') return false;
  return (
    NAVIGATION_ROLES.has(role) ||
    attribute(element, 'hidden') !== undefined ||
    attribute(element, 'aria-hidden') === 'true' ||
    NAVIGATION_NAMES.test(attribute(element, 'class') ?? '') ||
    (tagName === 'div' && /^(?:toc|nav|navbar|footer)$/i.test(attribute(element, 'id') ?? ''))
  );
}

/** The label that an element's class gives it, such as "Warning" for "alert alert-warning". */
export function warningLabel(element: Element): string | undefined {
  const names = attribute(element, 'class')?.split(/[\s_-]+/);
  const word = names?.find(isWarningWord);
  return word && word[0].toUpperCase() + word.slice(1).toLowerCase();
}
