import type { EmbedderName, Reader, Reading } from '@lorepool/contract/light';
import trained from '../trained/judge/labels.json';
import { EMBEDDER, JUDGE, MPNET, SCREENER } from './catalogue';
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
  read: (first: string, second: string, reader: Reader, turn: Turn) => Promise<Reading>;
}

export function startEmbedder(options: ModelOptions, name: EmbedderName = 'minilm'): Embedder {
  const spec = { minilm: EMBEDDER, mpnet: MPNET }[name];
  const model = new ModelProcess(name, [spec], options);
  return {
    id: spec.id,
    ready: () => model.ready(),
    stop: () => model.stop(),
    embed: (text, turn) => model.run([text], turn),
  };
}

export function startJudge(options: ModelOptions): Judge {
  const model = new ModelProcess('judge', [SCREENER, JUDGE], options);
  return {
    id: `${SCREENER.id}+${JUDGE.id}`,
    ready: () => model.ready(),
    stop: () => model.stop(),
    read: async (first, second, reader, turn) => readingOf(await model.run([first, second, reader], turn)),
  };
}

function readingOf([odds = Number.NaN, ...logits]: Float32Array): Reading {
  const byLabel = (labels: string[], start: number): Record<string, number> =>
    Object.fromEntries(labels.map((label, index) => [label, logits[start + index] ?? Number.NaN]));
  return {
    odds,
    severities: byLabel(trained.severities, 0),
    kinds: byLabel(trained.kinds, trained.severities.length),
  };
}
