import { EMBEDDER, JUDGE } from './catalogue';
import { ModelProcess, type ModelOptions } from './model-process';
import type { Turn } from './turn-queue';

export interface RunningModel {
  id: string;
  ready: () => boolean;
  stop: () => void;
}

export interface Embedder extends RunningModel {
  /** A vector of length 1. */
  embed: (text: string, turn: Turn) => Promise<Float32Array>;
}

export interface Judge extends RunningModel {
  /** The log odds that the two contradict each other, read in this order. */
  odds: (first: string, second: string, turn: Turn) => Promise<number>;
}

export function startEmbedder(options: ModelOptions): Embedder {
  const model = new ModelProcess(EMBEDDER, options);
  return {
    id: EMBEDDER.id,
    ready: () => model.ready(),
    stop: () => model.stop(),
    embed: (text, turn) => model.run([text], turn),
  };
}

export function startJudge(options: ModelOptions): Judge {
  const model = new ModelProcess(JUDGE, options);
  return {
    id: JUDGE.id,
    ready: () => model.ready(),
    stop: () => model.stop(),
    odds: async (first, second, turn) => (await model.run([first, second], turn))[0] ?? Number.NaN,
  };
}
