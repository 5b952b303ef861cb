import type { Messaging } from '@lorepool/bus';
import type { Input, LogFields, OperationName, Output } from '@lorepool/contract';
import type { Embedders } from '@lorepool/memories';
import type { Access } from '@lorepool/policy';
import type { SearchIndex } from '@lorepool/search';
import type { Db } from '@lorepool/store';
import type { Disk } from '@lorepool/store/disk';

/** The parts of a running process. */
export interface Context extends Messaging, Embedders {
  /** The deployment's key for hashing what a command said, once its text is dropped. */
  hashKey: string;
  /** Only a gateway fills it. */
  index: SearchIndex;
  disk: Disk;
}

/** A connection, and the one person whose view of it counts. */
export interface Reader {
  db: Db;
  access: Access;
}

export interface Call extends Context, Reader {
  publicUrl: string | undefined;
  /** Whether news may come with a result. If left out, it does for an agent token. */
  wantsNews?: boolean;
  /** Whether the caller has stopped waiting, as a hook does when its time is up. */
  hasHungUp?: () => boolean;
  /** Adds to the request's line in the log. */
  note?: (fields: LogFields) => void;
}

export type Handler<Name extends OperationName> = (call: Call, input: Input<Name>) => Promise<Output<Name>>;
