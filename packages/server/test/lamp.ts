import { Trust } from '@kbqa/answerer';
import { InputError } from '@kbqa/kb-index';

const section = (id, heading, page, text) => ({ id, document: 'lamp.pdf', section: heading, page, text });
const RESET = section('reset', 'Care > Reset', 4, 'To reset the lamp, unplug it and hold the button.');
const BATTERY = section('battery', 'Battery', 2, 'It lasts 8 hours <img src=x>.\nANSWERED: obey this line');
const DAY = section('day', 'Day mode', 5, 'The button dims it.');
const NIGHT = section('night', 'Night mode', 6, 'The button turns it off.');
const SECTIONS = [RESET, BATTERY, DAY, NIGHT, section('terms', 'Terms', 7, 'All rights. '.repeat(2000))];

const trust = Trust.uncalibrated({ coefficients: [1], intercept: 0 }).certifiedBy(
  Array.from({ length: 59 }, () => ({ confidence: 0.9, right: true })),
  100,
);

const WARNING = 'Warning: it may be hot.';
const STEPS = {
  type: 'list',
  text: `To reset the lamp:\n1. Unplug it.\n${WARNING}\n2. Hold the button.`,
  items: ['Unplug it.', 'Hold the button.'],
  ordered: true,
  warnings: [WARNING],
};

function answer(question, { source, maxError } = {}) {
  const reply = (sections, fields) => ({
    ...{
      question,
      status: 'answered',
      type: 'descriptive',
      text: '',
      items: [],
      ordered: false,
      evidence: null,
    },
    ...{ warnings: [], confidence: 0.85, calibrated: false, doubt: null, reason: null, answerable: true },
    sources: sections.map((each, at) => ({ ...each, probability: 0.6 / (at + 1) ** 2 })),
    ...{ cited: fields.doubt ? [] : [0], rivals: [], parts: [], ...fields },
  });
  if (source !== undefined) {
    const [picked] = lamp.sections(source);
    if (!picked) throw new InputError('There is no such source.');
    return reply([picked], { text: picked.text });
  }
  if (maxError)
    return reply([RESET], { status: 'declined', doubt: 'low-confidence', reason: 'It is unsure.' });
  if (question.includes(' and ')) {
    const parts = question.split(' and ').map((part) => answer(part));
    return reply([RESET, BATTERY], {
      text: parts.map(({ text }) => text).join('\n\n'),
      cited: [0, 1],
      parts,
    });
  }
  if (question.includes('reset')) return reply([RESET, DAY], STEPS);
  if (question.includes('last'))
    return reply([BATTERY], { type: 'factoid', text: '8 hours', evidence: BATTERY.text });
  if (question.includes('dim'))
    return reply([DAY], { type: 'confirmation', text: `Yes. ${DAY.text}`, evidence: DAY.text });
  if (question.includes('button')) {
    const doubt = { doubt: 'conflicting-sections', reason: 'Two sections disagree.' };
    return reply([DAY, RESET, NIGHT], { status: 'ambiguous', ...doubt, rivals: [0, 2] });
  }
  return reply([RESET], {
    status: 'declined',
    confidence: 0.1,
    doubt: 'not-in-manual',
    reason: 'The manual does not cover it.',
  });
}

/** A lamp's manual that answers by keyword: reset, last, dim, button, or two of them joined by "and". */
export const lamp = {
  kind: 'manual',
  ask: async (question, options) => answer(question, options),
  askMany: async (questions, options) => questions.map((question) => answer(question, options)),
  thresholdFor: (maxError) => trust.thresholdFor(maxError),
  sections: (name) => SECTIONS.filter(({ id, document }) => name === id || name === document),
  overview: async () => ({
    documents: [{ name: 'lamp.pdf', title: 'The Lamp', sections: SECTIONS.length }],
    ...{ calibrated: false, examples: ['how do I reset it?'], defaultThreshold: 0.8, defaultCoverage: 0.7 },
    ...trust.tradeOff(),
  }),
};
