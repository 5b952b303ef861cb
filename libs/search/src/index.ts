export { rankMemories } from './rank';
export type { Search } from './rank';
export { keywordScores } from './bm25';
export { normalPath, pathsIn } from './paths';
export { countTerms, wordsOf } from './terms';
