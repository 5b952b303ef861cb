export { extract } from './extract/extract';
export type { Extraction, Mention, Statement } from './extract/extract';
export { keyOf } from './keys';
export { GRAPH_VERSION, saveMentions } from './save-mentions';
