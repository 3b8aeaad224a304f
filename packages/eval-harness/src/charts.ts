import type { ConfidenceQuality } from './confidence.js';
import type { Evaluation } from './evaluate.js';
import { counted, percent, rate } from './figures.js';
import { markup, type Markup } from './markup.js';

/** An axis from zero. */
interface Axis {
  label: string;
  highest: number;
  format: (value: number) => string;
}

/** Turns data into a place on the page. */
type Place = (x: number, y: number) => { x: string; y: string };

const SIZE = { width: 340, height: 300 };
const PLOT = { left: 54, right: 322, top: 12, bottom: 256 };

const plain = (value: number): string => String(Number(value.toPrecision(6)));

export function reliabilityChart({ charts: { reliability } }: ConfidenceQuality): Markup {
  const across = { label: 'Confidence', highest: 1, format: rate };
  const up = { label: 'Right', highest: 1, format: rate };
  return chart('Reliability diagram', across, up, (place) => [
    line('guide', [place(0, 0), place(1, 1)]),
    line(
      'curve',
      reliability.map(({ confidence, accuracy }) => place(confidence, accuracy)),
    ),
    ...reliability.map(({ confidence, accuracy, count }) =>
      dot(
        'bin',
        place(confidence, accuracy),
        `${counted(count, 'question')}: ${percent(confidence)} sure, ${percent(accuracy)} right`,
      ),
    ),
  ]);
}

export function riskCoverageChart({
  charts: { riskCoverage },
  certified,
}: ConfidenceQuality & Pick<Evaluation, 'certified'>): Markup {
  const points = certified.filter((result) => result.certified).filter(({ coverage }) => coverage.count > 0);
  // The risk of the first few answers swings widely, and must not set the scale.
  const settled = riskCoverage.filter(({ coverage }) => coverage >= 0.05).map(({ risk }) => risk);
  const across = { label: 'Answered', highest: 1, format: rate };
  const up = { label: 'Wrong among answered', highest: Math.max(0.01, ...settled), format: rate };
  return chart('Risk-coverage curve', across, up, (place) => [
    line(
      'curve',
      riskCoverage.map(({ coverage, risk }) => place(coverage, risk)),
    ),
    ...riskCoverage
      .slice(-1)
      .map(({ coverage, risk }) => dot('bin', place(coverage, risk), `All answered: ${percent(risk)} wrong`)),
    ...points.map(({ maxError, coverage, error }) => {
      const at = place(coverage.value ?? 0, error.value ?? 0);
      const title = `Certified at ${rate(maxError)}: ${percent(coverage.value)} answered, ${percent(error.value)} wrong`;
      return markup`${dot('certified', at, title)}<text class="mark" x="${at.x}" y="${at.y}" dx="-7" dy="-7" text-anchor="end">${rate(maxError)}</text>`;
    }),
  ]);
}

export function uncertaintyChart({ charts: { uncertainty } }: Evaluation): Markup {
  const highest = (kind: 'model' | 'data'): number =>
    Math.max(0.01, ...uncertainty.map((point) => point[kind]));
  const across = { label: 'Data uncertainty, Ud', highest: highest('data'), format: plain };
  const up = { label: 'Model uncertainty, Um', highest: highest('model'), format: plain };
  return chart('Model against data uncertainty', across, up, (place) =>
    [true, false].map((right) => {
      const moves = uncertainty
        .filter((point) => point.right === right)
        .map(({ data, model }) => place(data, model))
        .map(({ x, y }) => (right ? `M${x} ${y}h0` : `M${x} ${y}m-2-2l4 4m0-4l-4 4`));
      return markup`<path class="${right ? 'right' : 'wrong'}" d="${moves}"/>`;
    }),
  );
}

const line = (kind: string, places: ReturnType<Place>[]): Markup =>
  markup`<polyline class="${kind}" points="${places.map(({ x, y }) => `${x},${y} `)}"/>`;

const dot = (kind: string, { x, y }: ReturnType<Place>, title: string): Markup =>
  markup`<circle class="${kind}" cx="${x}" cy="${y}" r="4"><title>${title}</title></circle>`;

/** Round values from zero that reach the highest in at most five steps. */
function ticksOf({ highest }: Axis): number[] {
  const unit = 10 ** Math.floor(Math.log10(highest / 5));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit * 5 >= highest) ?? 10);
  return Array.from({ length: Math.ceil(highest / step - 1e-9) + 1 }, (_, index) => index * step);
}

function chart(name: string, across: Axis, up: Axis, draw: (place: Place) => Markup[]): Markup {
  const [xTicks, yTicks] = [ticksOf(across), ticksOf(up)];
  const along = (value: number, ticks: number[], from: number, to: number): string =>
    (from + Math.min(1, value / ticks[ticks.length - 1]) * (to - from)).toFixed(1);
  const place: Place = (x, y) => ({
    x: along(x, xTicks, PLOT.left, PLOT.right),
    y: along(y, yTicks, PLOT.bottom, PLOT.top),
  });
  const columns = xTicks.map((tick) => {
    const { x } = place(tick, 0);
    return markup`<path class="grid" d="M${x} ${PLOT.top}V${PLOT.bottom}"/><text x="${x}" y="${PLOT.bottom + 17}" text-anchor="middle">${across.format(tick)}</text>`;
  });
  const rows = yTicks.map((tick) => {
    const { y } = place(0, tick);
    return markup`<path class="grid" d="M${PLOT.left} ${y}H${PLOT.right}"/><text x="${PLOT.left - 7}" y="${y}" dy="4" text-anchor="end">${up.format(tick)}</text>`;
  });
  return markup`<svg viewBox="0 0 ${SIZE.width} ${SIZE.height}" role="img" aria-label="${name}">${columns}${rows}
<text class="axis" x="${(PLOT.left + PLOT.right) / 2}" y="${SIZE.height - 6}" text-anchor="middle">${across.label}</text>
<text class="axis" transform="translate(11 ${(PLOT.top + PLOT.bottom) / 2}) rotate(-90)" text-anchor="middle">${up.label}</text>
${draw(place)}</svg>`;
}
