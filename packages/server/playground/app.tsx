import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { announce, AnswerCard } from './answer-card.js';
import { fetchAbout, type About, type AboutManual } from './api.js';
import { FailureNotice } from './failure-notice.js';
import { count, counted } from './figures.js';
import { ManualWorkbench } from './manual-workbench.js';
import { SampleSpread } from './sample-spread.js';
import { UncertaintyPlane } from './uncertainty-plane.js';
import { useConversation } from './use-conversation.js';
import { useReply } from './use-reply.js';
import { Welcome } from './welcome.js';
import { useErrorRate, Workbench } from './workbench.js';

export function App(): VNode {
  const [about, setAbout] = useState<About | AboutManual>();
  const { failure, retry } = useReply(true, (_, signal) => fetchAbout(signal).then(setAbout));
  return (
    <>
      <header class="masthead">
        <h1>
          <img src="playground/icon.svg" alt="" width={26} height={26} /> kbqa <span>playground</span>
        </h1>
        <p class="aside">
          {about && (
            <span>
              {'kind' in about ? counted(about.documents.length, 'document') : `${count(about.facts)} facts`}
            </span>
          )}{' '}
          <a href="docs">API</a>
        </p>
      </header>
      <main>
        {!about && failure && <FailureNotice failure={failure} onRetry={retry} />}
        {about &&
          ('kind' in about ? (
            <ManualWorkbench about={about} refresh={retry} />
          ) : (
            <FactWorkbench about={about} refresh={retry} />
          ))}
      </main>
    </>
  );
}

function FactWorkbench({ about, refresh }: { about: About; refresh: () => void }): VNode {
  const errorRate = useErrorRate(about);
  const { exchange, history, pick, ...conversation } = useConversation(errorRate.chosen?.maxError);
  return (
    <Workbench
      {...{ about, refresh, errorRate, exchange, ...conversation }}
      announcement={exchange && announce(exchange)}
      below={<SampleSpread answer={exchange?.unaided} />}
      beside={<UncertaintyPlane answer={exchange?.unaided} history={history} />}
    >
      {exchange ? (
        <AnswerCard exchange={exchange} about={about} onPick={pick} />
      ) : (
        <Welcome predicates={about.predicates} />
      )}
    </Workbench>
  );
}
