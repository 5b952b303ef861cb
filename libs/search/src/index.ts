export { rankMemories } from './rank';
export type { Search } from './rank';
