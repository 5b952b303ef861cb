import { setTimeout as sleep } from 'node:timers/promises';
import { describeError, LoreError, TOPICS, type Topic } from '@lorepool/contract';
import {
  AckPolicy,
  JetStreamApiCodes,
  JetStreamApiError,
  RetentionPolicy,
  type Consumer,
  type JsMsg,
  type StreamInfo,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import type { Bus, Delivery, Subscription } from './bus';
import { connectTo, type NatsAccess } from './nats-connection';

/** How soon the work of a killed process goes to another. Live ones send `working` well within it. */
const ACK_WAIT_MS = 10_000;
const PULL_MS = 5000;
const OVERDUE_MS = 1000;
const RECOVERY_PAUSE_MS = 500;

/** Throws `unavailable` when trying again may help, and `setup` when it will not. */
export async function connectJetStream(
  url: string,
  deploymentId: string,
  access: NatsAccess = {},
): Promise<Bus> {
  const { connection, manager } = await connectTo(url, access);
  const client = manager.jetstream();
  // Named after the database, so that two deployments on one NATS never take each other's ids.
  const stream = `lorepool_${deploymentId}`;
  const subjectOf = (topic: string): string => `lorepool.${deploymentId}.work.${topic}`;
  const broadcasts = `lorepool.${deploymentId}.news`;

  const ensureStream = (): Promise<StreamInfo> =>
    manager.streams.info(stream).catch((error: unknown) => {
      if (!(error instanceof JetStreamApiError) || error.code !== JetStreamApiCodes.StreamNotFound)
        throw error;
      return manager.streams.add({
        name: stream,
        subjects: TOPICS.map(subjectOf),
        retention: RetentionPolicy.Workqueue,
      });
    });

  async function pull(
    topic: Topic,
    handle: (delivery: Delivery) => Promise<void>,
    stop: AbortSignal,
  ): Promise<void> {
    await ensureStream();
    await manager.consumers.add(stream, {
      durable_name: topic,
      filter_subject: subjectOf(topic),
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(ACK_WAIT_MS),
    });
    const consumer = await client.consumers.get(stream, topic);
    while (!stop.aborted) {
      const message = await nextMessage(consumer);
      // A pull from a consumer that is gone can look like an empty queue.
      if (message === null) await consumer.info();
      else if (stop.aborted as boolean) message.nak();
      else {
        const whileOpen = (send: () => void): void => (connection.isClosed() ? undefined : send());
        await handle({
          id: Number(message.string()),
          ack: () => whileOpen(() => message.ack()),
          retryAfter: (delayMs) => whileOpen(() => message.nak(delayMs)),
          working: () => whileOpen(() => message.working()),
        });
      }
    }
  }

  return {
    async epoch(): Promise<string> {
      return (await ensureStream()).created;
    },

    async publish(topic, id, round = 0): Promise<void> {
      await client
        .publish(subjectOf(topic), String(id), { msgID: `${id}.${round}` })
        .catch((error: unknown) => {
          // With a full store, NATS just does not answer.
          throw new LoreError('unavailable', `NATS did not take a message: ${describeError(error)}.`, {
            hint: 'If its disk is full, make room and restart it.',
          });
        });
    },

    async holdsAny(topic): Promise<boolean> {
      const { state } = await manager.streams.info(stream, { subjects_filter: subjectOf(topic) });
      return (state.subjects?.[subjectOf(topic)] ?? 0) > 0;
    },

    subscribe(topic, handle): Subscription {
      const stopping = new AbortController();
      void (async (): Promise<void> => {
        while (!stopping.signal.aborted && !connection.isClosed()) {
          // Whether the server or the stream was lost, the cure is the same; the relay reports it.
          await pull(topic, handle, stopping.signal).catch(() => sleep(RECOVERY_PAUSE_MS));
        }
      })();
      return { stop: () => stopping.abort() };
    },

    broadcast(id): void {
      if (!connection.isClosed()) connection.publish(broadcasts, id);
    },

    onBroadcast(listener): Subscription {
      const subscription = connection.subscribe(broadcasts, {
        callback: (error, message) => (error === null ? listener(message.string()) : undefined),
      });
      return { stop: () => subscription.unsubscribe() };
    },

    close: () => connection.close(),
  };
}

/** The client's own `next` never returns if it reconnects to a server that has lost the consumer. */
async function nextMessage(consumer: Consumer): Promise<JsMsg | null> {
  const messages = await consumer.fetch({ max_messages: 1, expires: PULL_MS });
  const overdue = setTimeout(() => messages.stop(), PULL_MS + OVERDUE_MS).unref();
  try {
    for await (const message of messages) return message;
    return null;
  } finally {
    clearTimeout(overdue);
    messages.stop();
  }
}
