import { mkdir, rm, writeFile } from 'node:fs/promises';
import { isIPv6 } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startApprovals } from '@lorepool/approvals';
import { connectJetStream, createInProcessBus, startRelay, type Subscription } from '@lorepool/bus';
import { startConflicts, startHeartbeat, type Heartbeat } from '@lorepool/conflicts';
import { describeError, EMBEDDER_NAMES, LoreError, type Log } from '@lorepool/contract/light';
import { listen } from '@lorepool/gateway';
import { startEmbedder, startJudge, type ModelOptions } from '@lorepool/models';
import { ensureAdmin, followIndex, type Context } from '@lorepool/operations';
import { startPools } from '@lorepool/pools';
import { SearchIndex } from '@lorepool/search';
import { openEmbedded, openPostgres, type Db } from '@lorepool/store';
import { addressFile, adminTokenFile } from '../folders';
import { bundledFile, VERSION } from '../package-files';
import { modelOptions } from '../model-options';
import { certificateFile } from './local-daemon';
import { checkSettings, type ServiceName, type Settings } from './settings';
import { loadTls, type Tls } from './tls';

const RETRY_MS = 1000;
const READY_POLL_MS = 100;

/** One process of a deployment: it opens the parts, and wires them to the services that it runs. */
export class Daemon {
  readonly services: ServiceName[];
  /** Where this machine reaches it, once it listens. */
  url = '';

  private readonly closers: (() => unknown)[] = [];
  private closeListener: (() => Promise<void>) | undefined;
  private context: Context | undefined;
  private judge: Heartbeat | undefined;
  private storeOpen = false;

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    this.services = checkSettings(settings);
  }

  /** Resolves once every part is ready. Call `stop` whatever the outcome. */
  async start(): Promise<void> {
    const { services } = this;
    const models = modelOptions(this.log);
    const tls = await loadTls(this.settings, this.log);
    // First, so that the probes answer while the rest starts.
    await this.listen(tls);
    const context = await this.openParts(models);

    const running: Subscription[] = [];
    this.closers.push(() => running.forEach((subscription) => subscription.stop()));
    if (services.includes('pools')) running.push(...(await startPools(context)));
    if (services.includes('approvals')) running.push(...(await startApprovals(context)));
    if (services.includes('conflicts')) {
      const judge = startJudge(models);
      running.push(judge, ...(await startConflicts({ ...context, judge })));
      this.judge = startHeartbeat({ ...context, judge });
      this.closers.push(this.judge.stop);
    }
    if (services.includes('gateway')) running.push(await followIndex(context));
    if (services.includes('gateway')) await this.announce(context.db, tls);

    this.context = context;
    while (!Object.values(this.readiness()).every(Boolean)) await sleep(READY_POLL_MS);
  }

  async hasPools(): Promise<boolean> {
    return (await this.context?.db.selectFrom('pool').select('id').limit(1).executeTakeFirst()) !== undefined;
  }

  /** Requests under way finish first. Unfinished jobs stay in the outbox for the next start. */
  async stop(): Promise<void> {
    await this.closeListener?.();
    for (const close of this.closers.splice(0).reverse()) await close();
  }

  private readiness(): Record<string, boolean> {
    const connected = this.context?.relay.healthy();
    return {
      store: connected ?? this.storeOpen,
      bus: connected ?? false,
      embedder: (this.context?.embedder.ready() && this.context.searcher.ready()) ?? false,
      ...(this.services.includes('conflicts') && { judge: this.judge?.ready() ?? false }),
    };
  }

  private async listen(tls: Tls | undefined): Promise<void> {
    const { data, host, port, publicUrl } = this.settings;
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
      log: this.log,
      readiness: () => this.readiness(),
      api: this.services.includes('gateway') ? api : undefined,
    });
    this.closeListener = listener.close;
    const reachable = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : isIPv6(host) ? `[${host}]` : host;
    this.url = `${tls ? 'https' : 'http'}://${reachable}:${listener.port}`;
  }

  private async openParts(models: ModelOptions): Promise<Context> {
    const { log } = this;
    const { data, databaseUrl, natsUrl, embedder: name = EMBEDDER_NAMES[0] } = this.settings;
    if (databaseUrl === undefined || this.services.includes('gateway')) await makeDataFolder(data);

    const { db, deployment, close } = await (databaseUrl === undefined
      ? openEmbedded({ dataFolder: data, workerFile: bundledFile('pglite-worker.js'), log })
      : whenAvailable(() => openPostgres(databaseUrl), log));
    this.closers.push(close);
    this.storeOpen = true;

    const bus =
      natsUrl === undefined
        ? createInProcessBus()
        : await whenAvailable(() => connectJetStream(natsUrl, deployment.id, this.settings), log);
    await bus.epoch();
    const relay = startRelay({ db, bus, log });
    const embedder = startEmbedder(models);
    // `conflicts` neither stores nor searches.
    const searches = this.services.some((service) => service !== 'conflicts');
    const searcher = searches && name !== 'minilm' ? startEmbedder(models, name) : embedder;
    this.closers.push(bus.close, relay.stop, embedder.stop, searcher.stop);
    const index = new SearchIndex(db, searcher.id);
    return { db, bus, relay, embedder, searcher, index, hashKey: deployment.hashKey, log };
  }

  /** Leaves in the data folder what the command line needs to reach this gateway. */
  private async announce(db: Db, tls: Tls | undefined): Promise<void> {
    const { data } = this.settings;
    await ensureAdmin(db, async (token) => {
      await rm(adminTokenFile(data), { force: true });
      await writeFile(adminTokenFile(data), `${token}\n`, { mode: 0o600, flush: true });
      this.log(`The admin's token is in ${adminTokenFile(data)}.`);
    });
    await db
      .updateTable('deployment')
      .set({ url: this.settings.publicUrl ?? this.url })
      .execute();
    await (tls ? writeFile(certificateFile(data), tls.cert) : rm(certificateFile(data), { force: true }));
    await writeFile(addressFile(data), `${this.url}\n`);
    this.closers.push(() => rm(addressFile(data), { force: true }));
  }
}

async function makeDataFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((cause: unknown) => {
    throw new LoreError('setup', `The data folder cannot be made: ${describeError(cause)}.`, {
      hint: 'Choose another with --data.',
      cause,
    });
  });
}

/** Servers often come up after the daemon does, so it waits for them, and says so once. */
async function whenAvailable<Part>(open: () => Promise<Part>, log: Log): Promise<Part> {
  for (let reported = ''; ; await sleep(RETRY_MS)) {
    try {
      return await open();
    } catch (error) {
      if (!(error instanceof LoreError) || error.code !== 'unavailable') throw error;
      if (error.message !== reported) log(`${describeError(error)} Waiting for it.`);
      reported = error.message;
    }
  }
}
