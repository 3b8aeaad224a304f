import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { ask } from './api.js';
import { FailureNotice } from './failure-notice.js';
import { count } from './figures.js';
import { PAGE_SIZE, type Exchange } from './use-conversation.js';
import { useReply } from './use-reply.js';

const MOST_IN_HEADLINE = 4;
const LONGEST_HEADLINE = 60;

/** The values of an answer, a page at a time. */
export function AnswerList({ request, answer }: Exchange): VNode {
  const [{ total, kind }] = answer.readings;
  const [wanted, setWanted] = useState(0);
  const { last, failure, retry } = useReply(
    useMemo(() => (wanted > 0 ? { ...request, page: { offset: wanted, limit: PAGE_SIZE } } : null), [wanted]),
    ask,
  );
  const offset = last?.request.page.offset ?? 0;
  const names = (last?.value ?? answer).answers.map(({ name }) => name);
  const headline = total <= MOST_IN_HEADLINE && names.join('').length <= LONGEST_HEADLINE;

  // A button that is truly disabled would drop the keyboard's focus at the last page.
  const turnTo = (label: string, to: number): VNode => {
    const exists = to >= 0 && to < total;
    return (
      <button type="button" aria-disabled={!exists} onClick={() => exists && setWanted(to)}>
        {label}
      </button>
    );
  };

  return (
    <>
      {kind === 'description' ? (
        <Description names={names} />
      ) : (
        <ul class={headline ? 'headline' : 'values'} aria-label="Answers">
          {names.map((name) => (
            <li>
              <bdi>{name}</bdi>
            </li>
          ))}
        </ul>
      )}
      {total > PAGE_SIZE && (
        <nav class="pages" aria-label="Pages of answers">
          <span aria-live="polite">
            {count(offset + 1)} to {count(offset + names.length)} of {count(total)}
          </span>
          {turnTo('Previous', offset - PAGE_SIZE)}
          {turnTo('Next', offset + PAGE_SIZE)}
        </nav>
      )}
      {failure && <FailureNotice failure={failure} onRetry={retry} />}
    </>
  );
}

/** A description's values are named "predicate: value". Each predicate is shown once. */
function Description({ names }: { names: string[] }): VNode {
  const groups = Map.groupBy(names, (name) => name.split(': ')[0]);
  return (
    <dl class="description">
      {[...groups].map(([predicate, group]) => (
        <div>
          <dt>{predicate}</dt>
          <dd>{group.map((name) => name.slice(`${predicate}: `.length)).join(' · ')}</dd>
        </div>
      ))}
    </dl>
  );
}
