import type { Reading } from '@kbqa/answerer';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { inBrief } from './choices.js';

/** A reading as the fact that it looks up, with the query for it. A declined one keeps its answers to itself. */
export function Fact({ reading, answered }: { reading: Reading; answered: boolean }): VNode {
  const heading = reading.kind === 'description' ? 'All the facts about' : 'The fact';
  return (
    <div class="fact">
      <h3>{answered ? heading : 'The closest reading, which is not an answer'}</h3>
      <p>
        <bdi class="term">{reading.label}</bdi>
        {answered && reading.kind !== 'description' && (
          <>
            {' = '}
            <bdi class="term result">{inBrief(reading)}</bdi>
          </>
        )}
      </p>
      <Sparql key={reading.sparql} query={reading.sparql} />
    </div>
  );
}

function Sparql({ query }: { query: string }): VNode {
  const code = useRef<HTMLElement>(null);
  const [outcome, setOutcome] = useState('');

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(query);
      setOutcome('Copied');
    } catch {
      // Browsers give no clipboard to a page that comes from another machine over plain HTTP.
      getSelection()?.selectAllChildren(code.current!);
      setOutcome('Selected, for you to copy');
    }
  }

  return (
    <div class="sparql">
      <div>
        <h3>SPARQL</h3>
        <span class="aside" aria-live="polite">
          {outcome}
        </span>
        <button type="button" aria-label="Copy the SPARQL" onClick={() => void copy()}>
          Copy
        </button>
      </div>
      <pre>
        <code ref={code}>
          {query.split(/(\?\w+)/).map((piece, at) => (at % 2 === 1 ? <var>{piece}</var> : piece))}
        </code>
      </pre>
    </div>
  );
}
