import { setTimeout as sleep } from 'node:timers/promises';
import type { TopicBacklog } from '@lorepool/bus';
import type { Gauge } from 'prom-client';

/** Well within Prometheus's 10 s for a scrape. */
const PATIENCE_MS = 2000;

/** Undefined until the store is open. */
export type BacklogSource = () => Promise<TopicBacklog[]> | undefined;

/** Returns what brings them up to date. Without the store they are left out, as a 0 would read as good news. */
export function backlogGauges(
  source: BacklogSource,
  gauge: (name: string, help: string, ...labelNames: string[]) => Gauge,
): () => Promise<void> {
  const known = gauge('backlog_known', 'Whether the store answered for the backlog and the dead letters.');
  const byField = [
    ['jobs', gauge('backlog_jobs', 'Unfinished jobs of the whole deployment.', 'topic')],
    ['oldestSeconds', gauge('backlog_oldest_seconds', 'Age of the first unfinished job.', 'topic')],
    ['deadLetters', gauge('dead_letters', 'Jobs of the whole deployment that were given up.', 'topic')],
  ] as const;
  // Shared, so that scrapes do not pile up on a store that hangs.
  let reading: Promise<TopicBacklog[] | undefined> | undefined;

  return async () => {
    reading ??= source()
      ?.catch(() => undefined)
      .finally(() => (reading = undefined));
    const topics = await Promise.race([reading, sleep(PATIENCE_MS, undefined, { ref: false })]);
    known.set(Number(topics !== undefined));
    for (const [field, values] of byField) {
      values.reset();
      for (const row of topics ?? []) values.set({ topic: row.topic }, row[field]);
    }
  };
}
