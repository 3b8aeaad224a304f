export * from './fused.js';
