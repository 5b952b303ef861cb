import type { Messaging } from '@lorepool/bus';
import type { Embedder, Judge } from '@lorepool/models';

export interface Parts extends Messaging {
  embedder: Embedder;
  judge: Judge;
}
