import { isIPv6 } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startApprovals } from '@lorepool/approvals';
import { connectJetStream, createInProcessBus, JobsInHand, readBacklog, startRelay } from '@lorepool/bus';
import type { Subscription } from '@lorepool/bus';
import { startConflicts, startHeartbeat, type Heartbeat } from '@lorepool/conflicts';
import { EMBEDDER_NAMES, type Log } from '@lorepool/contract/light';
import { createMetrics, listen, type Listener, type Metrics } from '@lorepool/gateway';
import { startEmbedder, startJudge, type ModelOptions } from '@lorepool/models';
import { followIndex, type Context } from '@lorepool/operations';
import { startPools } from '@lorepool/pools';
import { SearchIndex } from '@lorepool/search';
import { openEmbedded, openPostgres, type Db } from '@lorepool/store';
import { watchDisk } from '@lorepool/store/disk';
import { startBackupSocket } from '../backup/socket';
import { bundledFile, VERSION } from '../package-files';
import { modelOptions } from '../model-options';
import { startRecoverySocket } from '../recovery/socket';
import { announceAddress, announceAdmin, makeDataFolder } from './announce';
import { checkDrain, drain } from './drain';
import { readSecret } from './secret-file';
import { noteStore, requireNotMoved } from './moved-mark';
import { checkSettings, type ServiceName, type Settings } from './settings';
import { loadTls, type Tls } from './tls';
import { whenAvailable, withQueue } from './when-available';

const READY_POLL_MS = 100;

/** One process of a deployment: it opens the parts, and wires them to the services that it runs. */
export class Daemon {
  readonly services: ServiceName[];
  /** Where this machine reaches it, once it listens. */
  url = '';

  private readonly closers: (() => unknown)[] = [];
  private readonly running: Subscription[] = [];
  private readonly lastCall = new AbortController();
  private readonly metrics: Metrics;
  private readonly jobs: JobsInHand;
  private listener: Listener | undefined;
  private db: Db | undefined;
  private context: Context | undefined;
  private judge: Heartbeat | undefined;
  private stopping = false;

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
    private readonly models: ModelOptions = modelOptions(log),
  ) {
    this.services = checkSettings(settings);
    checkDrain(settings);
    this.metrics = createMetrics({
      version: VERSION,
      readiness: () => this.readiness(),
      diskIsFull: () => this.context?.disk.isFull() ?? false,
      backlog: () => this.db && readBacklog(this.db),
    });
    this.jobs = new JobsInHand(this.metrics.observeJob);
  }

  /** Resolves once every part is ready. Call `stop` whatever the outcome. */
  async start(): Promise<void> {
    const { services, running } = this;
    const tls = await loadTls(this.settings, this.log);
    // First, so that the probes answer while the rest starts.
    await this.listen(tls);
    const context = await this.openParts(tls);

    if (services.includes('pools')) running.push(...(await startPools(context)));
    if (services.includes('approvals')) running.push(...(await startApprovals(context)));
    if (services.includes('conflicts')) {
      const judge = startJudge(this.models);
      this.closers.push(judge.stop);
      running.push(...(await startConflicts({ ...context, judge })));
      this.judge = startHeartbeat({ ...context, judge });
      this.closers.push(this.judge.stop);
    }
    if (services.includes('gateway')) {
      running.push(await followIndex(context));
      await announceAdmin(this.settings.data, context.db, this.log);
      const url = this.settings.publicUrl ?? this.url;
      await context.db.updateTable('deployment').set({ url }).execute();
    }
    await this.announce(tls);

    this.context = context;
    while (!Object.values(this.readiness()).every(Boolean)) await sleep(READY_POLL_MS);
  }

  async hasPools(): Promise<boolean> {
    return (await this.context?.db.selectFrom('pool').select('id').limit(1).executeTakeFirst()) !== undefined;
  }

  /** `signal` is the one that asked for it. Unfinished jobs stay in the outbox. */
  async stop(signal?: string): Promise<void> {
    const { listener, jobs, lastCall, log, settings } = this;
    this.stopping = true;
    if (signal !== undefined) log('Stopping, once the work under way is done.', { level: 'info', signal });
    const stopServices = (): void => this.running.forEach((subscription) => subscription.stop());
    const closeParts = async (): Promise<void> => {
      for (const close of this.closers.splice(0).reverse()) await close();
    };
    // No load balancer sends to a copy that never started.
    const times = this.context === undefined ? { ...settings, drainDelaySeconds: 0 } : settings;
    await drain({ listener, jobs, lastCall, stopServices, closeParts }, times, log);
    if (signal !== undefined) log('Stopped.', { level: 'info' });
  }

  private readiness(): Record<string, boolean> {
    const connected = this.context?.relay.healthy();
    return {
      store: connected ?? this.db !== undefined,
      bus: connected ?? false,
      embedder: (this.context?.embedder.ready() && this.context.searcher.ready()) ?? false,
      ...(this.services.includes('conflicts') && { judge: this.judge?.ready() ?? false }),
      ...(this.stopping && { accepting: false }),
    };
  }

  private async listen(tls: Tls | undefined): Promise<void> {
    const { data, host, port, publicUrl, trustProxy, heartbeatSeconds, metricsTokenFile } = this.settings;
    const api = {
      version: VERSION,
      publicUrl,
      rates: this.settings,
      dashboardFolder: bundledFile('dashboard'),
      packageFolder: bundledFile('..'),
      cacheFolder: join(data, 'package'),
      context: (): Context | undefined => this.context,
    };
    const listener = await listen({
      host,
      port,
      tls,
      trustProxy,
      heartbeatSeconds,
      metrics: this.metrics,
      metricsReaders: {
        token:
          metricsTokenFile === undefined
            ? undefined
            : (await readSecret('--metrics-token-file', metricsTokenFile)).trim(),
        mayBeProxied: publicUrl !== undefined || trustProxy !== undefined,
      },
      log: this.log,
      readiness: () => this.readiness(),
      api: this.services.includes('gateway') ? api : undefined,
    });
    this.listener = listener;
    const reachable = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : isIPv6(host) ? `[${host}]` : host;
    this.url = `${tls ? 'https' : 'http'}://${reachable}:${listener.port}`;
  }

  private async openParts(tls: Tls | undefined): Promise<Context> {
    const { log, models, jobs } = this;
    const { data, databaseUrl, natsUrl, embedder: name = EMBEDDER_NAMES[0] } = this.settings;
    if (databaseUrl === undefined) requireNotMoved(data);
    if (databaseUrl === undefined || this.services.includes('gateway')) await makeDataFolder(data);
    const disk = watchDisk(databaseUrl === undefined ? data : undefined, log);
    const tellOfWait = async (line: string): Promise<void> => {
      // So that `doctor` finds it meanwhile.
      await this.announce(tls);
      log(line);
    };

    const { db, deployment, close } = await (databaseUrl === undefined
      ? openEmbedded({ dataFolder: data, workerFile: bundledFile('pglite-worker.js'), log })
      : whenAvailable(() => openPostgres(databaseUrl, disk.raiseAlarm), tellOfWait));
    this.closers.push(close);
    if (databaseUrl === undefined)
      this.closers.push(await startBackupSocket(data, db, log), await startRecoverySocket(data, db, log));
    this.db = db;
    if (this.services.includes('gateway')) await noteStore(data, databaseUrl);

    const bus =
      natsUrl === undefined
        ? createInProcessBus()
        : await whenAvailable(
            () => connectJetStream(natsUrl, deployment.id, this.settings).then(withQueue),
            tellOfWait,
          );
    bus.lastCall = this.lastCall.signal;
    disk.shareAlarms(bus);
    const relay = startRelay({ db, bus, log });
    const embedder = startEmbedder(models);
    // `conflicts` neither stores nor searches.
    const searches = this.services.some((service) => service !== 'conflicts');
    const searcher = searches && name !== 'minilm' ? startEmbedder(models, name) : embedder;
    this.closers.push(bus.close, relay.stop, embedder.stop, searcher.stop);
    const index = new SearchIndex(db, searcher.id);
    return { db, bus, relay, embedder, searcher, index, disk, jobs, hashKey: deployment.hashKey, log };
  }

  private async announce(tls: Tls | undefined): Promise<void> {
    if (this.services.includes('gateway'))
      this.closers.push(await announceAddress(this.settings.data, this.url, tls));
  }
}
