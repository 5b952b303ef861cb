import type { EntityType, Stance } from '@lorepool/contract';

/** There is no table of entities: each reader's are derived from the rows whose memory they may read. */
export interface GraphTables {
  /** One spelling of a name in one memory. It has no span if it is named outside the text. */
  mention: {
    memoryId: string;
    poolId: string;
    key: string;
    name: string;
    type: EntityType;
    isSalient: boolean;
    spanStart: number | null;
    spanEnd: number | null;
  };
  /** The span is that of its sentence. The type `alias` says that `toKey` is another name for `fromKey`. */
  relation: {
    memoryId: string;
    poolId: string;
    fromKey: string;
    type: string;
    toKey: string;
    stance: Stance;
    spanStart: number;
    spanEnd: number;
  };
}
