export type { Block, Code, Document, Figure, List, Paragraph, Section, Table, Warning } from './document.js';
export { parseDocuments, type ParseOptions } from './parse-documents.js';
