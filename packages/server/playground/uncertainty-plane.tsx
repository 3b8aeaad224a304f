import type { Answer } from '@kbqa/answerer';
import type { VNode } from 'preact';

const [LEFT, RIGHT, TOP, BOTTOM] = [44, 316, 6, 186];
/** Keeps a point at zero clear of the frame. */
const INSET = 12;
const MOST_UM = 0.8;
/** Ud is the entropy of two outcomes. */
const MOST_UD = Math.LN2;
const TICKS = [0, 0.05, 0.2, 0.5];

/** Most questions lie close to zero, so the axes run by square root. */
const along = (share: number, length: number): number =>
  INSET + Math.sqrt(Math.min(share, 1)) * (length - 2 * INSET);
const x = (um: number): number => LEFT + along(um / MOST_UM, RIGHT - LEFT);
const y = (ud: number): number => BOTTOM - along(ud / MOST_UD, BOTTOM - TOP);

/** With no samples nothing was measured, which is not the same as no uncertainty. */
const measured = ({ samples }: Answer): boolean => samples.length > 0;

export function UncertaintyPlane({ answer, history }: { answer?: Answer; history: Answer[] }): VNode {
  const current = answer && measured(answer) ? answer : undefined;
  const earlier = history.filter((each) => measured(each) && each.question !== answer?.question);
  return (
    <section class="card plane">
      <h2>Where the doubt comes from</h2>
      {earlier.length > 0 && <p class="aside legend">Faint points are your earlier questions.</p>}
      <svg viewBox="0 0 320 224" role="img" aria-label="This question and earlier ones, by Um and Ud">
        <Axes />
        {earlier.map((each) => (
          <Point answer={each} radius={3.5} kind="earlier" />
        ))}
        {current && <Point answer={current} radius={5} kind="current" />}
      </svg>
      <dl>
        <dt>
          Um <strong>{current?.uncertainty.model.toFixed(2)}</strong>
        </dt>
        <dd>The model’s uncertainty: its samples disagree. More training can lower it.</dd>
        <dt>
          Ud <strong>{current?.uncertainty.data.toFixed(2)}</strong>
        </dt>
        <dd>The data’s uncertainty: two readings fit alike. Training cannot lower it.</dd>
      </dl>
    </section>
  );
}

function Point({ answer, radius, kind }: { answer: Answer; radius: number; kind: string }): VNode {
  const { question, status, uncertainty } = answer;
  return (
    <circle class={`${kind} ${status}`} cx={x(uncertainty.model)} cy={y(uncertainty.data)} r={radius}>
      <title>{question}</title>
    </circle>
  );
}

function Axes(): VNode {
  return (
    <>
      <rect x={LEFT} y={TOP} width={RIGHT - LEFT} height={BOTTOM - TOP} rx={6} />
      {TICKS.map((tick) => (
        <>
          <path d={`M${x(tick)} ${TOP}V${BOTTOM}M${LEFT} ${y(tick)}H${RIGHT}`} />
          <text x={x(tick)} y={BOTTOM + 14} text-anchor="middle">
            {tick}
          </text>
          <text x={LEFT - 5} y={y(tick) + 3.5} text-anchor="end">
            {tick}
          </text>
        </>
      ))}
      <g class="regions">
        <text x={LEFT + 22} y={BOTTOM - 30}>
          Settled
        </text>
        <text x={LEFT + 22} y={TOP + 22}>
          Ambiguous
        </text>
        <text x={RIGHT - 12} y={BOTTOM - 30} text-anchor="end">
          Unfamiliar
        </text>
      </g>
      <text x={(LEFT + RIGHT) / 2} y={BOTTOM + 33} text-anchor="middle">
        Um: the samples disagree
      </text>
      <text transform={`translate(9 ${(TOP + BOTTOM) / 2}) rotate(-90)`} text-anchor="middle">
        Ud: the readings are close
      </text>
    </>
  );
}
