import type { RunOptions } from '@kbqa/manual-qa/node';
import { explainMissing } from './missing-package.js';

const needs = (what: string, name: string) => `${what} needs one more package. Run "npm install ${name}".`;

/** The models that run on TensorFlow.js. Bundlers take an import for optional only inside `try`. */
export const EXTENSIONS: Pick<RunOptions, 'loadTableReader' | 'loadKnowledgeReranker'> = {
  async loadTableReader(files, { threads }) {
    try {
      const { loadTableModel } = await import('@kbqa/table-qa/node');
      return await loadTableModel(files, { threads });
    } catch (cause) {
      throw explainMissing(cause, needs('A table model', '@kbqa/table-qa'));
    }
  },

  async loadKnowledgeReranker(files, kb, { threads }) {
    try {
      const [{ KBert }, { loadEncoder }] = [
        await import('@kbqa/text-encoder'),
        await import('@kbqa/text-encoder/node'),
      ];
      const encoder = await loadEncoder(files, { threads });
      const model = new KBert(encoder, { kb, linkingOnly: true });
      return {
        score: (question, passages) => model.score(question, passages),
        dispose: () => encoder.dispose(),
      };
    } catch (cause) {
      throw explainMissing(cause, needs('K-BERT', '@kbqa/text-encoder'));
    }
  },
};
