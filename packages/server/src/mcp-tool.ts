import { z } from 'zod';

export const annotations = { readOnlyHint: true, idempotentHint: true, openWorldHint: false };

export const offset = z.int().min(0).default(0).describe('How many to skip, to get a later page.');

export const result = <Data extends object>(text: string, data: Data) => ({
  content: [{ type: 'text' as const, text }],
  structuredContent: data,
});
