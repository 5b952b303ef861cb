import type { Messaging } from '@lorepool/bus';
import type { Embedder, Judge } from '@lorepool/models';
import type { ClaimIndex } from './claim-index';

export interface Parts extends Messaging {
  embedder: Embedder;
  judge: Judge;
  claims: ClaimIndex;
}
