import { isNote } from './notices.js';
import { addLinks, addToLastItem, followsList, type ListPart, type Part } from './part.js';

/** How many parts may stand between two steps. */
const LONGEST_INTERRUPTION = 30;

const isAside = (part: Part): boolean => followsList(part) || part.kind === 'code' || isNote(part);

function continues(steps: ListPart, between: Part[], next: ListPart): boolean {
  if (next.start !== undefined) return next.start === (steps.start ?? 1) + steps.items.length;
  // Markup starts counting again after anything that is not indented, so only new prose starts a new list.
  return between.some((part) => part.kind !== 'anchor') && between.every(isAside);
}

/** Makes one list of numbered steps that something interrupts. */
export function joinSteps(parts: Part[]): Part[] {
  const joined: Part[] = [];
  let steps: ListPart | undefined;
  let between: Part[] = [];
  const close = () => {
    const [next] = between;
    if (steps && next?.kind === 'code' && steps.items.at(-1)?.endsWith(':')) {
      addToLastItem(steps, between.shift()!);
    }
    joined.push(...between);
    steps = undefined;
    between = [];
  };
  for (const part of parts) {
    if (part.kind === 'list' && part.ordered) {
      if (steps && continues(steps, between, part)) {
        for (const interruption of between.splice(0)) {
          if (followsList(interruption)) joined.push(interruption);
          else addToLastItem(steps, interruption);
        }
        for (const item of part.items) steps.items.push(item);
        addLinks(steps, part.links);
      } else {
        close();
        joined.push((steps = part));
      }
    } else {
      between.push(part);
      if (!steps || part.kind === 'heading' || between.length > LONGEST_INTERRUPTION) close();
    }
  }
  close();
  return joined.map(unlessLoneNumber);
}

function unlessLoneNumber(part: Part): Part {
  if (part.kind !== 'list' || part.typed === undefined || part.items.length > 1) return part;
  const nested = part.items[0].split('\n').filter((line) => !part.typed!.endsWith(line));
  return { kind: 'paragraph', text: [part.typed, ...nested].join('\n'), page: part.page, links: part.links };
}
