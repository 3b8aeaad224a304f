export { wordNet } from './word-net.js';
