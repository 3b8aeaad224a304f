// Prints how far a checkpoint is from transformers on the backend that `loadEncoder` picks.
// published.models.test.ts runs it in a process of its own, since the binding may need a preloaded library.
import { readFileSync } from 'node:fs';
import { argv, stdout } from 'node:process';
import * as tf from '@tensorflow/tfjs-core';
import { gapsFrom } from '../fixtures/reference.ts';
import { loadEncoder } from '../src/node.ts';

const reference = JSON.parse(readFileSync(new URL('../fixtures/minilm.json', import.meta.url), 'utf8'));
const encoder = await loadEncoder(argv[2], { threads: 1 });
const gaps = gapsFrom(reference, encoder);
stdout.write(JSON.stringify({ ...gaps, backend: encoder.device.backend, tensors: tf.memory().numTensors }));
