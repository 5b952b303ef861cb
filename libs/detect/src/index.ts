export { CANDIDATES, compareStatements, worstFirst } from './compare';
export type { Clash, Odds, Statement } from './compare';
export { splitStatements } from './statements';
export type { Span } from './statements';
