import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { camera, manualOf } from '../test/camera.js';
import { ManualQa } from './index.js';
import { formOf } from './question-form.js';

const ask = async (question, readers = {}, options = {}) => (await camera(readers)).ask(question, options);

/** A span reader that always picks these words. */
const picking = (text, probability = 0.9) => ({
  read: async (_, passage) => ({
    text,
    start: passage.indexOf(text),
    end: passage.indexOf(text) + text.length,
    probability,
    logit: 0,
  }),
});
const saying = (text, supported) => ({ answer: async () => ({ text, supported, probability: 0.99 }) });

it.each([
  ['Can I wash the strap?', 'confirmation'],
  ['In Eco mode, does the fan run?', 'confirmation'],
  ['Can you explain Eco mode?', 'explanation'],
  ['Is the light red or green?', 'thing'],
  ['How long does charging take?', 'amount'],
  ['How tall is it?', 'amount'],
  ['What temperature does it run at?', 'amount'],
  ['Which voltage regulator is used?', 'fact'],
  ['How can I do that?', 'procedure'],
  ['Which button mutes it?', 'fact'],
  ['What is the default PIN?', 'thing'],
  ['What is Eco mode?', 'explanation'],
  ['What does E2 mean?', 'meaning'],
  ['What modes are there?', 'list'],
  ['It is stuck. What should I do?', 'procedure'],
  ['how to reset', 'procedure'],
])('takes "%s" for the form %s', (question, form) => expect(formOf(question)).toBe(form));

describe('a list', () => {
  it('has every step in order, and its warning', async () => {
    const answer = await ask('How do I replace the battery?');
    expect(answer).toMatchObject({ status: 'answered', type: 'list', ordered: true, cited: [0] });
    expect(answer.items.map((item) => item.split(' ')[0])).toEqual([
      'Turn',
      'Slide',
      'Pull',
      'Insert',
      'Close',
    ]);
    expect(answer.warnings).toEqual(['WARNING: Do not open the battery door when the camera is wet.']);
    expect(answer.sources[0]).toMatchObject({
      document: 'camera.md',
      section: 'Orbit C2 Camera > Replacing the battery',
    });
  });

  it('is whole however long, and keeps its own warnings and not those of other steps', async () => {
    const steps = (name) =>
      Array.from({ length: 60 }, (_, at) => `${at + 1}. Turn ${name} screw ${at + 1} by a half turn.`).join(
        '\n',
      );
    const manual = await manualOf(
      `# Guide\n## Service\nDANGER: Unplug first.\n### Parts\nWARNING: Hot.\n\nTo remove the pump:\n\n${steps('that')}\n\n` +
        `To remove the blade:\n\n${steps('this')}\n\nCAUTION: Sharp.`,
    );
    const answer = await manual.ask('How do I remove the blade?');
    expect(answer.items).toHaveLength(60);
    expect(answer.items[59]).toBe('Turn this screw 60 by a half turn.');
    expect(answer.warnings).toEqual(['DANGER: Unplug first.', 'CAUTION: Sharp.']);
    expect(answer.text).toContain('DANGER: Unplug first.');
  });

  it('is prose where the manual has prose', async () => {
    expect(await ask('How do I clean the lens?')).toMatchObject({
      type: 'descriptive',
      items: [],
      text: expect.stringMatching(/^Wipe the lens/),
    });
  });

  it('comes from the section to which the first refers', async () => {
    const { type, items, warnings, cited, sources } = await ask('How do I recover a forgotten PIN?');
    expect(cited.map((at) => sources[at].id)).toEqual(['camera.md#forgotten-pin', 'camera.md#factory-reset']);
    expect([type, items.length, warnings]).toEqual(['list', 3, ['Caution: This erases all settings.']]);
  });
});

it.each([
  ['If it jams, see [here](#clearing).', ['camera.md#jams', 'camera.md#clearing']],
  ['It jams when [wet](#drying). If it jams, see [here](#clearing).', ['camera.md#jams']],
])('follows a link only where it is clear which is meant: %s', async (text, ids) => {
  const manual = await manualOf(`# Jams\n${text}\n# Clearing\nPull the tray.\n# Drying\nWait a day.`);
  const { cited, sources } = await manual.ask('What about jams?');
  expect(cited.map((at) => sources[at].id)).toEqual(ids);
});

describe('a factoid', () => {
  it('is a span with its unit and its sentence', async () => {
    expect(await ask('How long does the warranty last?', { spanReader: picking('two') })).toMatchObject({
      type: 'factoid',
      text: 'two years',
      evidence: 'The warranty lasts two years from the date of purchase.',
    });
  });

  it('is the cell under the header that is asked for', async () => {
    expect(await ask('What is the battery life of the C2 Mini?')).toMatchObject({
      type: 'factoid',
      text: '90 minutes',
    });
  });

  it('is not a cell whose header only picks the row', async () => {
    const manual = await manualOf(
      '| Mode | Mode | LED color |\n| - | - | - |\n| 1 | Switch | Pink |\n| 2 | Mouse | Purple |',
    );
    expect((await manual.ask('What colour is the LED in mouse mode?')).text).toBe('Purple');
  });

  it.each([true, false])(
    'is never generated text that the source lacks, with supported: %s',
    async (supported) => {
      const answer = await ask('How long does the warranty last?', {
        generator: saying('five years', supported),
      });
      expect(answer).toMatchObject({
        type: 'descriptive',
        text: expect.stringMatching(/^The warranty lasts two years/),
      });
    },
  );

  it('is declined if the section has no amount to give', async () => {
    const answer = await ask('How often do I wipe the lens?', { spanReader: picking('dry') });
    expect(answer).toMatchObject({
      status: 'declined',
      doubt: 'no-answer-in-source',
      text: '',
      answerable: false,
    });
  });

  it.each([
    ['How much does the case weigh?', 'The case is 51 mm wide.', '51 mm', ''],
    ['How much does the case weigh?', 'The case is a mere 51 g.', '51 g', '51 g'],
    ['How much does the case cost?', 'The case is 51 mm wide.', '51 mm', ''],
    ['How long does the case stay warm?', 'The case stays so for 5 hours.', '5 hours', '5 hours'],
    [
      'What program drew the case?',
      'The program that drew the case is in Figure 1.',
      'Figure 1',
      'The program that drew the case is in Figure 1.',
    ],
    ['How much hot water does the case hold?', 'The case holds 2 litres.', '2 litres', '2 litres'],
    ['How hot does the case get?', 'The case reaches 40 Celsius.', '40 Celsius', '40 Celsius'],
    ['Which key opens the case?', 'Page Down opens the case.', 'Page Down', 'Page Down'],
    ['How many slots has the case?', 'The case has slots (default = 7).', '7)', '7'],
  ])('is of the kind that is asked for: %s %s', async (question, sentence, span, text) => {
    const manual = await manualOf(`# Case\n${sentence}`, { spanReader: picking(span) });
    expect((await manual.ask(question)).text).toBe(text);
  });

  it.each([
    [
      'What is the total weight?',
      {
        text: '210 g, 340 g',
        cells: [
          [0, 1],
          [1, 1],
        ],
        probability: 0.9,
        aggregation: 'none',
      },
    ],
    [
      'Which model has the most weight?',
      { text: 'C2', cells: [[1, 0]], probability: 0.3, aggregation: 'none' },
    ],
  ])('is not a table model\'s guess at "%s"', async (question, guess) => {
    const tableReader = { answer: vi.fn(async () => guess) };
    const [{ reading }] = await (await camera({ tableReader })).draftsOf(question);
    expect([tableReader.answer.mock.calls.length, reading.short]).toEqual([1, undefined]);
  });

  it('is not read from one row when it depends on all, unless a table model reads it', async () => {
    const question = 'Which model has the most battery life?';
    const [{ reading }] = await (await camera({ spanReader: picking('C2 Mini') })).draftsOf(question);
    expect([reading.short, reading.lacksAnswer]).toEqual([undefined, true]);
    const tableReader = {
      answer: vi.fn(async () => ({ text: 'C2 Pro', cells: [[2, 0]], probability: 0.95 })),
    };
    expect(await ask(question, { tableReader })).toMatchObject({
      text: 'C2 Pro',
      evidence: expect.stringContaining('240 minutes'),
    });
    expect(tableReader.answer.mock.calls[0][1].rows).toHaveLength(3);
  });
});

it('quotes one row, though the heading has a word of the question too', async () => {
  expect((await ask('What does error E2 mean?')).text).toBe(
    'Code: E2; Meaning: Lens is blocked; Remedy: Remove the lens cap',
  );
});

it('says how many rows of a long table it leaves out', async () => {
  const rows = Array.from({ length: 50 }, (_, at) => `| E${at} | Fault ${at} |`);
  const manual = await manualOf(['# Error codes', '| Name | Cause |', '| - | - |', ...rows].join('\n'));
  expect((await manual.ask('What are the error codes?')).text).toMatch(/Fault 29\n… and 20 more rows.$/);
});

it('confirms or denies with the sentence that shows it', async () => {
  expect(
    await ask('Can the camera record while charging?', { generator: { confirm: async () => 0.02 } }),
  ).toMatchObject({
    type: 'confirmation',
    text: 'No. The camera cannot record while it is charging.',
    evidence: 'The camera cannot record while it is charging.',
  });
});

it('does not say that something cannot be done where the manual is merely silent', async () => {
  const answer = await ask('Can I take a burst with the shutter?', {
    generator: { confirm: async () => 0.02 },
  });
  expect(answer).toMatchObject({ type: 'descriptive', text: expect.stringContaining('take a burst') });
});

it.each([
  ['Can the camera take a burst?', 0.02],
  ['Does the camera take a burst?', 0.55],
])('gives the words and no verdict for "%s" at a chance of %d', async (question, yes) => {
  expect((await ask(question, { generator: { confirm: async () => yes } })).type).toBe('descriptive');
});

it.each([
  ['Run the following command. Mind the cat.\n\npip install zorb', 'pip install zorb'],
  ['Run this. Mind the cat.\n\n```\npip install zorb\n```', 'pip install zorb'],
  [
    'Run this. Mind the cat.\n\n```\nrm data\n```\n\nWARNING: It erases all.',
    'rm data\nWARNING: It erases all.',
  ],
])('keeps a command with the words that lead to it: %#', async (opening, command) => {
  const filler = 'Nothing else is of note here. '.repeat(20);
  const manual = await manualOf(`# Modules\n${opening}\n\n${filler}For Flask, change the name. ${filler}`);
  expect((await manual.ask('What about Flask?')).text).toContain(command);
});

describe('the confidence', () => {
  const confidenceOf = async (question, relevance, support) => {
    const reranker = { score: async (_, texts) => texts.map(() => relevance) };
    const generator = { judge: vi.fn(async () => support) };
    const { confidence } = await ask(question, { reranker, generator });
    return { confidence, asked: generator.judge.mock.calls.length };
  };

  it('follows the generator only where the reranker is unsure', async () => {
    const question = 'How do I clean the lens?';
    const [backed, doubted] = [await confidenceOf(question, -2, 3), await confidenceOf(question, -2, -3)];
    expect(backed.confidence).toBeGreaterThan(doubted.confidence + 0.3);
    for (const relevance of [6, -11]) expect((await confidenceOf(question, relevance, 3)).asked).toBe(0);
  });

  it('falls for a name that the section lacks, unless all is in capitals', async () => {
    const [plain, named, shouted] = await Promise.all(
      ['how do I clean the zorb lens?', 'how do I clean the Zorb lens?', 'HOW DO I CLEAN THE ZORB LENS?'].map(
        async (question) => (await ask(question)).confidence,
      ),
    );
    expect(named).toBeLessThan(plain);
    expect(shouted).toBe(plain);
    const manual = await manualOf('# Network\nConnect to WiFi in the menu.');
    const [capitals, small] = await manual.askMany([
      'How do I connect to Wi-Fi?',
      'how do i connect to wi-fi?',
    ]);
    expect(capitals.confidence).toBe(small.confidence);
  });
});

describe('sections that disagree', () => {
  it('make the answer ambiguous, until the question or the asker chooses', async () => {
    const answer = await ask('What does the Fn button do?');
    expect(answer).toMatchObject({ status: 'ambiguous', doubt: 'conflicting-sections', text: '' });
    expect(answer.rivals.map((at) => answer.sources[at].id).sort()).toEqual(
      ['playback', 'photo', 'video'].map((mode) => `camera.md#${mode}-mode`).sort(),
    );
    expect((await ask('What does the Fn button do in video mode?')).text).toContain('mute');
    expect((await ask('What does the Fn button do?', {}, { source: 'camera.md#photo-mode' })).text).toContain(
      'flash',
    );
    await expect(ask('What does the Fn button do?', {}, { source: 'nowhere' })).rejects.toThrow(/not among/);
  });

  it('may be alike in all but the sentence that answers', async () => {
    const shared =
      'Keep the lens dry, the strap tight, the door shut, the card seated and the battery charged before any long trip outdoors.';
    const manual = await manualOf(
      `# Day mode\nThe Fn button mutes. ${shared}\n# Night mode\nThe Fn button dims. ${shared}`,
    );
    expect((await manual.ask('What does the Fn button do?')).status).toBe('ambiguous');
  });

  it('are not those that repeat each other', async () => {
    const manual = await manualOf(
      '# Day mode\nThe Fn button mutes the speaker.\n# Night mode\nThe Fn button mutes the speaker.',
    );
    expect((await manual.ask('What does the Fn button do?')).status).toBe('answered');
  });
});

it('answers each part of a compound question, or says which it cannot', async () => {
  const both = await ask('How do I clean the lens and how do I replace the battery?');
  expect(both.cited.map((at) => both.sources[at].id)).toEqual([
    'camera.md#cleaning',
    'camera.md#replacing-the-battery',
  ]);
  const half = await ask('How do I clean the lens and how do I descale the kettle?');
  expect([half.status, half.text, ...half.parts.map(({ status }) => status)]).toEqual([
    'declined',
    '',
    'answered',
    'declined',
  ]);
});

it.each([
  ['How do I descale the kettle?', 'not-in-manual'],
  ['?!', 'unsupported-question'],
  ['battery '.repeat(200), 'unsupported-question'],
])('declines question %#', async (question, doubt) => {
  expect(await ask(question)).toMatchObject({ status: 'declined', doubt, text: '' });
});

it('gives a well-formed answer to anything, the same after saving', async () => {
  const manual = await camera();
  const opened = await ManualQa.fromFiles(manual.toFiles());
  const word = fc.oneof(
    fc.constantFrom(...'how do I what is the and battery lens Fn E2 C2 see reset ? mode'.split(' ')),
    fc.string(),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(word), async (words) => {
      const answer = await manual.ask(words.join(' '));
      expect(answer.confidence).toBeGreaterThanOrEqual(0);
      expect(answer.text !== '').toBe(answer.status === 'answered');
      for (const at of [...answer.cited, ...answer.rivals]) expect(answer.sources[at]).toBeDefined();
      expect(await opened.ask(words.join(' '))).toEqual(answer);
    }),
    { seed: 1, numRuns: 200 },
  );
});

describe('labelled questions', () => {
  const parts = Array.from({ length: 120 }, (_, at) => `p${at}`);
  const markdown = parts.map((part) => `# Valve ${part}\nOil the valve ${part} weekly.`).join('\n');
  const labels = (relevantTo) =>
    parts.map((part) => ({ question: `How do I oil ${part}?`, relevant: [relevantTo(part)], answers: [] }));

  it('certify an error rate, also after indexing again', async () => {
    await expect(ask('lens', {}, { maxError: 0.05 })).rejects.toThrow(/59 more.*--questions/);
    const manual = await manualOf(markdown, { questions: labels((part) => `Valve ${part}`) });
    expect(await manual.ask('How do I oil p7?', { maxError: 0.05 })).toMatchObject({
      status: 'answered',
      calibrated: true,
    });
    expect((await manualOf(markdown, { previous: manual.toFiles() })).thresholdFor(0.05)).toBe(
      manual.thresholdFor(0.05),
    );
    expect((await camera({ previous: manual.toFiles() })).questions).toEqual([]);
  });

  it('lower the confidence, and certify nothing, where the answers are wrong', async () => {
    const manual = await manualOf(markdown, { questions: labels(() => 'Valve p0') });
    expect((await manual.ask('How do I oil p7?')).status).toBe('declined');
    expect(() => manual.thresholdFor(0.2)).toThrow(/cannot be certified/);
  });

  it('may leave out the number of a heading, and are named if they fit none', async () => {
    const onMisfit = vi.fn();
    const questions = ['USB', 'Heater', '2 Way Radio', 'Fan'].map((name) => ({
      question: name,
      relevant: [name],
      answers: [],
    }));
    const manual = await manualOf('# 1.5 USB\nPlug it in.\n# B. Heater\nWait.\n# 2 Way Radio\nTalk.', {
      questions,
      onMisfit,
    });
    expect([manual.questions, onMisfit.mock.calls]).toEqual([questions.slice(0, 3), [[questions[3]]]]);
  });

  it('count once if they are repeated, and are refused if they name no section', async () => {
    const [label] = labels((part) => `Valve ${part}`);
    const manual = await manualOf(markdown, { questions: Array(200).fill(label) });
    expect(() => manual.thresholdFor(0.05)).toThrow(/has 1 labelled/);
    expect((await manual.ask(label.question)).calibrated).toBe(false);
    await expect(camera({ questions: [label] })).rejects.toThrow(/"Valve p0"/);
  });
});
