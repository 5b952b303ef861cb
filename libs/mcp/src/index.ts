export { callTool } from './call-tool';
export { presetNamed } from './presets';
export { createServer } from './server';
export { isFields } from './types';
export type { Fields, Run, ServerOptions } from './types';
