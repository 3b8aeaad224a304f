import { openUrl, type Answer, type Model } from 'kbqa/browser';

const form = document.querySelector('form')!;
const input = document.querySelector('input')!;
const progress = document.querySelector('progress')!;
const output = document.querySelector('output')!;

function show(status: Answer['status'] | 'failed', headline: string, detail: string): void {
  output.dataset.status = status;
  output.querySelector('strong')!.textContent = headline;
  output.querySelector('span')!.textContent = detail;
}

function showAnswer({ status, answers, readings, confidence, reason }: Answer): void {
  if (status !== 'answered') return show(status, 'No answer', reason ?? '');
  const names = answers.map(({ name }) => name).join(', ');
  show(status, names, `${readings[0].label}, with confidence ${confidence.toFixed(2)}`);
}

function takeQuestions(model: Model): void {
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    const answer = await model.ask(input.value);
    showAnswer(answer);
    // The console has the rest: the other readings, their SPARQL and the uncertainty.
    console.log(answer);
  });
  for (const example of form.querySelectorAll('.examples button')) {
    example.addEventListener('click', () => {
      input.value = example.textContent;
      form.requestSubmit();
    });
  }
  form.querySelector('fieldset')!.disabled = false;
  input.focus();
}

// The address is relative to the page, so the app works under any path.
openUrl('model', { onProgress: ({ done, total = done }) => (progress.value = done / total) })
  .then(takeQuestions, (error: Error) => show('failed', 'The model did not open', error.message))
  .finally(() => progress.remove());
