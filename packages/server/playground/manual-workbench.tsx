import type { ManualAnswer } from '@kbqa/answerer';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { askManual, type AboutManual } from './api.js';
import { count, counted } from './figures.js';
import { ManualCard, type ManualExchange, type PickedSource } from './manual-card.js';
import { Sources } from './sources.js';
import { useReply } from './use-reply.js';
import { announcement } from './verdict.js';
import { useErrorRate, Workbench } from './workbench.js';

const MOST_DOCUMENTS = 30;

export function ManualWorkbench({ about, refresh }: { about: AboutManual; refresh: () => void }): VNode {
  const errorRate = useErrorRate(about);
  const maxError = errorRate.chosen?.maxError;
  const [turn, setTurn] = useState<{ question: string; picked?: PickedSource } | null>(null);
  const { last, ...reply } = useReply(
    useMemo(() => turn && { ...turn, maxError }, [turn, maxError]),
    async ({ picked, ...request }, signal): Promise<ManualExchange> => ({
      answer: await askManual({ ...request, source: picked?.source }, signal),
      maxError: request.maxError,
      picked,
    }),
  );
  const exchange = last?.value;

  return (
    <Workbench
      {...{ about, refresh, errorRate, exchange, ...reply }}
      ask={(question) => setTurn({ question })}
      announcement={
        exchange && announcement(exchange.answer, () => inBrief(exchange.answer), !!exchange.picked)
      }
      below={exchange && <Sources answer={exchange.answer} />}
    >
      {exchange ? (
        <ManualCard
          exchange={exchange}
          about={about}
          onPick={(picked) => setTurn({ question: picked.offered.question, picked })}
        />
      ) : (
        <Welcome documents={about.documents} />
      )}
    </Workbench>
  );
}

/** A screen reader is told that a long answer is there, and its user reads it at their own pace. */
const inBrief = ({ type, text, parts }: ManualAnswer): string =>
  parts.length === 0 && (type === 'factoid' || type === 'confirmation') ? text : 'Answered below';

const Welcome = ({ documents }: Pick<AboutManual, 'documents'>): VNode => (
  <section class="card welcome">
    <h2>Ask how to do something, or what it means</h2>
    <p>
      Each answer is in the manual’s own words, with its source and its confidence. These are the documents.
    </p>
    <ul class="terms">
      {documents.slice(0, MOST_DOCUMENTS).map(({ name, title, sections }) => (
        <li class="term">
          <bdi>{title ?? name}</bdi> <span class="aside">{counted(sections, 'section')}</span>
        </li>
      ))}
      {documents.length > MOST_DOCUMENTS && (
        <li class="aside">and {count(documents.length - MOST_DOCUMENTS)} more</li>
      )}
    </ul>
  </section>
);
