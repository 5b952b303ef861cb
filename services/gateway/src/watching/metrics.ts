// No label names a pool or a person, and each has a fixed set of values.
import type { JobReport } from '@lorepool/bus';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { backlogGauges, type BacklogSource } from './backlog-gauges';
import type { Named } from './operation-of';

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60];
/** Gauges that are named like counters, which promtool refuses. Each is also there by type. */
const MISNAMED = ['handles', 'requests', 'resources'].map((kind) => `nodejs_active_${kind}_total`);

export interface MetricSources {
  version: string;
  readiness: () => Record<string, boolean>;
  diskIsFull: () => boolean;
  backlog: BacklogSource;
}

export interface Metrics {
  observeRequest: (named: Named, outcome: string, seconds: number) => void;
  observeJob: (job: JobReport) => void;
  /** In Prometheus's text format. */
  render: () => Promise<string>;
}

export function createMetrics({ version, readiness, diskIsFull, backlog }: MetricSources): Metrics {
  const registry = new Registry();
  const metric = <Label extends string>(
    name: string,
    help: string,
    ...labelNames: Label[]
  ): { name: string; help: string; labelNames: Label[]; registers: Registry[] } => ({
    name: `lorepool_${name}`,
    help,
    labelNames,
    registers: [registry],
  });

  const requestSeconds = new Histogram({
    ...metric('request_duration_seconds', 'Time to answer a request.', 'transport', 'operation'),
    buckets: SECONDS,
  });
  const requests = new Counter(
    metric('requests_total', 'Requests that have ended.', 'transport', 'operation', 'outcome'),
  );
  const jobSeconds = new Histogram({
    ...metric('job_duration_seconds', 'Time for one try of a job.', 'topic'),
    buckets: SECONDS,
  });
  const jobs = new Counter(metric('jobs_total', 'Tries of jobs that have ended.', 'topic', 'outcome'));
  const ready = new Gauge(metric('ready', 'Whether each part that this copy needs is ready.', 'part'));
  const diskFull = new Gauge(
    metric('disk_full', "Whether changes are refused because the database's disk is full."),
  );
  new Gauge(metric('build_info', 'The release that this copy runs.', 'version')).set({ version }, 1);
  const refreshBacklog = backlogGauges(backlog, (...declared) => new Gauge(metric(...declared)));
  collectDefaultMetrics({ register: registry });
  for (const name of MISNAMED) registry.removeSingleMetric(name);

  return {
    observeRequest(named, outcome, seconds): void {
      requestSeconds.observe(named, seconds);
      requests.inc({ ...named, outcome });
    },
    observeJob({ topic, outcome, seconds }): void {
      jobSeconds.observe({ topic }, seconds);
      jobs.inc({ topic, outcome });
    },
    async render(): Promise<string> {
      await refreshBacklog();
      for (const [part, isReady] of Object.entries(readiness())) ready.set({ part }, Number(isReady));
      diskFull.set(Number(diskIsFull()));
      return registry.metrics();
    },
  };
}
