import type { AnswerType, ManualAnswer, Source } from '@kbqa/answerer';

export const typeOfWhole = (parts: readonly { type: AnswerType }[]): AnswerType =>
  parts.some(({ type }) => type === 'list') ? 'list' : parts.length === 1 ? parts[0].type : 'descriptive';

/** One answer from those to a question's parts. It is as sure as the least sure, and answered only if all are. */
export function joinParts(question: string, parts: ManualAnswer[]): ManualAnswer {
  if (parts.length === 1) return { ...parts[0], question };
  const weakest = parts.reduce((a, b) => (b.confidence < a.confidence ? b : a));
  const deciding =
    parts.find(({ status }) => status === 'declined') ?? parts.find(({ doubt }) => doubt) ?? weakest;

  const sources: Source[] = [];
  const placeOf = (source: Source) => {
    const at = sources.findIndex(({ id, section }) => id === source.id && section === source.section);
    return at >= 0 ? at : sources.push(source) - 1;
  };
  // Each part's best comes first, then each one's second, and so on.
  const ranked = parts.flatMap((part) => part.sources.map((source, rank) => ({ source, rank })));
  ranked.sort((a, b) => a.rank - b.rank).forEach(({ source }) => placeOf(source));

  const lines = parts.map(({ text }) => text.split('\n'));
  const fresh = lines.map((own, at) =>
    own.every((line) => lines.slice(0, at).flat().includes(line)) ? '' : own.join('\n'),
  );
  const list = parts.find(({ type }) => type === 'list');
  const content = {
    text: fresh.filter(Boolean).join('\n\n'),
    items: list?.items ?? [],
    ordered: list?.ordered ?? false,
    evidence: parts.flatMap(({ evidence }) => evidence ?? []).join('\n') || null,
    warnings: [...new Set(parts.flatMap(({ warnings }) => warnings))],
    cited: [...new Set(parts.flatMap((part) => part.cited.map((at) => placeOf(part.sources[at]))))],
  };
  return {
    ...deciding,
    ...(deciding.status === 'answered' && content),
    question,
    type: typeOfWhole(parts),
    confidence: weakest.confidence,
    answerable: parts.every(({ answerable }) => answerable),
    sources,
    rivals: deciding.rivals.map((at) => placeOf(deciding.sources[at])),
    parts,
  };
}
