// Takes the README's picture: `npx tsx --conditions=@kbqa/source tools/playground-picture.ts`.
import { join } from 'node:path';
import { createServer } from '@kbqa/server';
import { train } from 'kbqa';
import { launchChromium } from './fixtures/chromium.js';
import { writeCountries } from './quick-start-facts.js';

const root = join(import.meta.dirname, '..');
const facts = join(root, '.cache/countries');

/** The last is the one on show. The others leave their points on the plane. */
const QUESTIONS = [
  'Who is the president of France?',
  'Where is Peru?',
  'How tall is Nepal?',
  'Which countries border Portugal?',
  'What money do they use in Japan?',
];

await writeCountries(facts);
const model = await train([facts]);
// With a taker for feedback, the page looks as it does under `kbqa serve`.
const server = createServer(model, { onFeedback: () => Promise.resolve() });
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1120, height: 700 }, deviceScaleFactor: 1.5 });
  await page.goto(await server.listen({ host: '127.0.0.1', port: 0 }));
  const box = page.getByRole('combobox', { name: 'Question' });
  for (const question of QUESTIONS) {
    await box.fill(question);
    await box.press('Enter');
    await page.getByRole('region', { name: 'Answer' }).getByText(question).waitFor();
  }
  await box.blur();
  await page.screenshot({ path: join(root, 'docs/playground.png'), fullPage: true, animations: 'disabled' });
} finally {
  await browser.close();
  await server.close();
  model.close();
}
