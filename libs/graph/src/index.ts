export { extract } from './extract/extract';
export type { Extraction, Mention, Statement } from './extract/extract';
export { keyOf } from './keys';
export { GRAPH_VERSION, graphWrites } from './graph-rows';
export { exploreAll, exploreFrom } from './explore/explore';
export { findMemoryIds } from './explore/queries';
export type { Edge, Shelf, View } from './explore/queries';
