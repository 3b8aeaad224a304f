// Each of these is a task: any thread may run it, and passes its own scratch memory as the first argument.
export { attend, attendBackward } from './attention';
export { byteDots } from './byte-dots';
export { dots } from './dots';
export { dropout, gelu, geluBackward } from './elementwise';
export { inputGradient, lstmBackward, weightGradient } from './lstm-backward';
export { lstmForward } from './lstm-forward';
export { matmul, pack } from './matmul';
export { adam, sgd } from './optimisers';
export { arithmeticOnly } from './product';
export { packRounded } from './rounded-product';
export { addRows, layerNorm, layerNormBackward } from './rows';
export { descendRows, marginLoss } from './translation-step';
export { pointDistances } from './translations';

// These run where they are called.
export { factorise } from './factorise';
export { squares } from './optimisers';
export { claim, clear } from './runtime';
