import type { Topic } from '@lorepool/contract';

export interface Delivery {
  /** The id of an outbox row. Nothing else ever travels on the bus. */
  id: number;
  ack: () => void;
  retryAfter: (delayMs: number) => void;
  /** Keeps a slow job from being handed to another consumer. */
  working: () => void;
}

export interface Subscription {
  /** Takes no more deliveries. Those under way are not awaited. */
  stop: () => void;
}

export interface Bus {
  /**
   * Names this life of the queue, creating the queue if it is missing. When the name changes, everything
   * that was published before is lost. Rejects while the bus cannot be reached.
   */
  epoch: () => Promise<string>;
  /** Messages with the same id and round count as one. */
  publish: (topic: Topic, id: number, round?: number) => Promise<void>;
  /** False only if the topic has no message, neither waiting nor being worked on. */
  holdsAny: (topic: Topic) => Promise<boolean>;
  /** Delivers each message at least once, to one of the topic's subscribers, one message at a time. */
  subscribe: (topic: Topic, handle: (delivery: Delivery) => Promise<void>) => Subscription;
  /** Tells every process that the row with this id has news. It may be lost, so listeners also poll. */
  broadcast: (id: string) => void;
  onBroadcast: (listener: (id: string) => void) => Subscription;
  /** Aborted when the process is about to stop. Whoever waits for news then makes do with what there is. */
  lastCall?: AbortSignal;
  close: () => Promise<void>;
}
