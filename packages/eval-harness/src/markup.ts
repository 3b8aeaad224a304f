/** HTML that is safe to put in a page. Only `markup` makes it, so any other text is escaped on the way in. */
class Markup {
  constructor(readonly text: string) {}
}

export type { Markup };

type Content = Markup | string | number | false | readonly Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (typeof content === 'object') return content.map(render).join('');
  return content === false
    ? ''
    : String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const markup = (strings: TemplateStringsArray, ...values: Content[]): Markup =>
  new Markup(String.raw({ raw: strings }, ...values.map(render)));
