export { fits, rankMemories } from './rank';
export type { Meaning, Ranked, Search } from './rank';
export { keywordScores } from './bm25';
export { normalPath, pathsIn } from './paths';
export { countTerms, wordsOf } from './terms';
export { excerptsOf, gistOf } from './excerpts';
export { governors, savePaths } from './governed';
export { saveKeywords } from './keywords';
