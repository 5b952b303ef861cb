import { graphExplore } from './graph-explore';

export const GRAPH_HANDLERS = { graph_explore: graphExplore };
