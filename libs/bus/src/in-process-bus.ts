import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { TOPICS, type Topic } from '@lorepool/contract';
import type { Bus, Subscription } from './bus';

/** The queue lives in memory: after a restart its epoch is new, and the relay fills it again. */
export function createInProcessBus(): Bus {
  const epoch = randomUUID();
  const queues = new Map<Topic, number[]>(TOPICS.map((topic) => [topic, []]));
  const events = new EventEmitter().setMaxListeners(0);

  const enqueue = (topic: Topic, id: number): void => {
    queues.get(topic)?.push(id);
    events.emit(topic);
  };

  return {
    epoch: () => Promise.resolve(epoch),
    publish: (topic, id) => Promise.resolve(enqueue(topic, id)),
    // Within its epoch it loses nothing, so the relay never has to make up for it.
    holdsAny: () => Promise.resolve(true),

    subscribe(topic, handle): Subscription {
      let busy = false;
      let stopped = false;
      const takeNext = (): void => {
        const id = busy || stopped ? undefined : queues.get(topic)?.shift();
        if (id === undefined) return;
        busy = true;
        void handle({
          id,
          ack: () => undefined,
          working: () => undefined,
          retryAfter: (delayMs) => void setTimeout(enqueue, delayMs, topic, id).unref(),
        }).finally(() => {
          busy = false;
          takeNext();
        });
      };
      events.on(topic, takeNext);
      takeNext();
      return {
        stop(): void {
          stopped = true;
          events.off(topic, takeNext);
        },
      };
    },

    broadcast: (id) => void events.emit('broadcast', id),
    onBroadcast(listener): Subscription {
      events.on('broadcast', listener);
      return { stop: () => void events.off('broadcast', listener) };
    },
    close: () => Promise.resolve(void events.removeAllListeners()),
  };
}
