import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { parseManualQuestions } from './index.js';

const CLEAN = [
  { question: 'How do I reset it, then?', relevant: ['Reset', 'Start'], answers: ['Hold it'] },
  { question: 'Is it safe?', relevant: ['7'], answers: ['Yes'] },
  { question: 'Who won?', relevant: [], answers: [] },
];
const LINES = CLEAN.map((record) => JSON.stringify(record)).join('\n');
const read = async (content, file = 'q') =>
  (await parseManualQuestions(content, { file })).map(({ question, relevant, answers }) => ({
    question,
    relevant,
    answers,
  }));

test.each([
  ['q.jsonl', `\uFEFF${LINES.replaceAll('\n', '\r\n\r\n')}`],
  ['q.jsonl.gz', gzipSync(LINES)],
  ['q.json', JSON.stringify(CLEAN, null, 2)],
  [
    'q.json',
    `{"id":1,"Question":"How do I reset it, then?","relevant":["Reset","Start"],"answer":"Hold it","yes_no":"none"}
{"question":"Is it safe?","relevant":7,"answer":true}
{"question":"Who won?","answers":null}`,
  ],
  [
    'q.csv',
    'Our questions\n\nQuestion,Section,Answer,Notes\n"How do I reset it, then?",Reset | Start,Hold it,x\nIs it safe?,7,Yes,\nWho won?,,,\n',
  ],
  [
    'q.csv',
    'question;relevant;answers;Yes/No\r\nHow do I reset it, then?;Reset|Start;Hold it;\r\nIs it safe?;7;;YES\r\nWho won?;;;',
  ],
  [
    'q.tsv',
    `\tquestion\trelevant\tanswers\n0\tHow do I reset it, then?\t['Reset', "Start"]\t['Hold it']\n1\tIs it safe?\t['7']\t['Yes']\n2\tWho won?\t[]\t[]`,
  ],
])('reads %s as people save it (%#)', async (file, content) => {
  expect(await read(content, file)).toEqual(CLEAN);
});

test('reads the sheet of a workbook that has the questions', async () => {
  const data = [
    ['Question', 'Relevant', 'Answers'],
    [CLEAN[0].question, 'Reset|Start', 'Hold it'],
    ['Is it safe?', 7, 'Yes'],
    ['Who won?'],
  ];
  const bytes = await writeWorkbook([
    { sheet: 'Start', data: [['Do not edit']] },
    { sheet: 'Data', data },
  ]).toBuffer();
  expect(await read(bytes, 'q.xlsx')).toEqual(CLEAN);
});

test("reads a workbook's times and computed numbers as the spreadsheet shows them", async () => {
  const bytes = await writeWorkbook([
    ['Question', 'Answer'],
    ['When does it wake?', { value: 8.5 / 24, type: Number, format: 'hh:mm' }],
    [
      'When does it end?',
      { value: new Date('2024-01-31T18:45:00Z'), type: Date, format: 'yyyy-mm-dd hh:mm' },
    ],
    ['How thick is it?', 0.1 + 0.2],
  ]).toBuffer();
  const answers = (await read(bytes, 'q.xlsx')).flatMap(({ answers }) => answers);
  expect(answers).toEqual(['08:30:00', '2024-01-31T18:45:00', '0.3']);
});

test('puts a yes or a no first among the answers', async () => {
  expect((await read('{"question":"Is it?","answers":["It is not."],"yes_no":"no"}'))[0].answers).toEqual([
    'No',
    'It is not.',
  ]);
  expect((await read('question,answer\nIs it?,TRUE'))[0].answers).toEqual(['Yes', 'TRUE']);
});

test.each([
  [`${LINES}\n{"question": }`, /^q:4: This is not valid JSON/],
  ['[\n{"question":"a"},\n{"question" "b"}]', /^q:3: This is not valid JSON/],
  ['[\n{"question":"a"},\n\n{"answers":"b"}]', /^q:4: There is no question/],
  ['{"question":"a","answers":{"text":["b"]}}', /^q:1: Give "answers" as plain text/],
  ['{"question":"a","yes_no":"maybe"}', /^q:1: "yes_no" is "maybe"/],
  ['{"question":"a","gold":"b"}', /^q:1: No key is called "relevant" or "answers"/],
  ['question,gold\na,b', /^q:1: No column is called "relevant" or "answers"/],
  ['question,answers\nwell, why?,so', /^q:2: This row has 3 columns/],
  ['How?\tReset', /^q:1: There is no header row/],
  ['', /^q: There are no questions/],
])('names the place and cause of a fault in %j', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});
