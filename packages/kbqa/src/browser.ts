export type { Answer, AskOptions, Doubt, FetchOptions, Progress, Reading } from '@kbqa/answerer';
export { InputError, type Value } from '@kbqa/kb-index';
export { openUrl, type Model } from '@kbqa/pipeline/open';
