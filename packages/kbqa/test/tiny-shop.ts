export const products = ['Bra', 'Cho', 'Dwi', 'Flo', 'Gru']
  .flatMap((start) => ['mbex', 'ndor', 'lvik', 'xtan'].map((end) => start + end))
  .map((name, at) => ({ name, supplier: `Depot ${'ABC'[at % 3]}x`, price: `${100 + at}` }));

export const facts = products.flatMap(({ name, supplier, price }) => [
  [name, 'supplier', supplier],
  [name, 'price', price],
]);

/** Options that train a model in a moment. `base` goes before each id. */
export const quickTraining = (base = '') => ({
  questions: facts.map(([name, predicate]) => ({
    question: `what is the ${predicate} of ${name}?`,
    subject: base + name,
    path: [base + predicate],
    answers: [],
  })),
  settings: { generate: false, dimension: 16, units: 16, samples: 4 },
  epochs: 30,
  threads: 1,
});
