export { EMBEDDER, JUDGE, MPNET, SCREENER } from './catalogue';
export { fetchModel } from './fetch-model';
export type { Progress } from './fetch-model';
export { inspectModel } from './inspect-model';
export type { ModelState } from './inspect-model';
export type { ModelOptions } from './model-process';
export { startEmbedder, startJudge } from './models';
export type { Embedder, Judge, RunningModel } from './models';
export type { Lane, Turn } from './turn-queue';
