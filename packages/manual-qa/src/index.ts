export { ManualQa, type BuildOptions } from './manual-qa.js';
export type { ManualSection } from './manual-section.js';
export type { Readers, TableReader } from './readers.js';
export { encodeUnifiedQa, UnifiedQa, type GeneratedAnswer, type UnifiedQaFields } from './unified-qa.js';
export { signalsOf } from './signals.js';
export { MANUAL_THRESHOLD } from './verdict.js';
