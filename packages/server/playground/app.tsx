import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { announce, AnswerCard } from './answer-card.js';
import { fetchAbout, type About } from './api.js';
import { ErrorRateSlider } from './error-rate-slider.js';
import { FailureNotice } from './failure-notice.js';
import { count } from './figures.js';
import { QuestionBox } from './question-box.js';
import { SampleSpread } from './sample-spread.js';
import { UncertaintyPlane } from './uncertainty-plane.js';
import { useConversation } from './use-conversation.js';
import { useReply } from './use-reply.js';
import { Welcome } from './welcome.js';

export function App(): VNode {
  const [about, setAbout] = useState<About>();
  const { failure, retry } = useReply(true, (_, signal) => fetchAbout(signal).then(setAbout));
  return (
    <>
      <header class="masthead">
        <h1>
          <img src="playground/icon.svg" alt="" width={26} height={26} /> kbqa <span>playground</span>
        </h1>
        <p class="aside">
          {about && <span>{count(about.facts)} facts</span>} <a href="docs">API</a>
        </p>
      </header>
      <main>
        {about ? (
          <Workbench about={about} refresh={retry} />
        ) : (
          failure && <FailureNotice failure={failure} onRetry={retry} />
        )}
      </main>
    </>
  );
}

function Workbench({ about, refresh }: { about: About; refresh: () => void }): VNode {
  const [maxError, setMaxError] = useState<number>();
  const chosen = about.errorRates.find((rate) => rate.maxError === maxError);
  const { exchange, history, failure, pending, ask, pick, retry } = useConversation(chosen?.maxError);

  // The server may have swapped in a retrained model, with other thresholds.
  useEffect(() => {
    if (exchange || failure) refresh();
  }, [exchange, failure]);

  return (
    <>
      <QuestionBox examples={about.examples} onAsk={ask} />
      <p class="unseen" role="status">
        {exchange && !pending && announce(exchange)}
      </p>
      <div class="columns">
        <div>
          <div class="outcome" aria-busy={pending}>
            {failure && <FailureNotice failure={failure} onRetry={retry} />}
            {exchange && <AnswerCard exchange={exchange} about={about} onPick={pick} />}
            {!failure && !exchange && <Welcome predicates={about.predicates} />}
          </div>
          <SampleSpread answer={exchange?.unaided} />
        </div>
        <div>
          <ErrorRateSlider about={about} chosen={chosen} onChoose={setMaxError} />
          <UncertaintyPlane answer={exchange?.unaided} history={history} />
        </div>
      </div>
    </>
  );
}
