export const GRAPH_HANDLERS = {};
