export { runHook } from './run-hook';
export { workTreeId } from './work-tree';
