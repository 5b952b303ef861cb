// A daemon as its operator sees it: the log, the metrics and doctor.
import { addressOf, cleanEnvironment, CLI, lorepool } from './daemon';
import { freePort, launch } from './processes';
import { createDatabase } from './servers';
import { servers } from './stores';
import { clientOf } from './team';

export async function onServers() {
  const databaseUrl = await createDatabase(servers.postgresUrl);
  return { databaseUrl, flags: ['--database-url', databaseUrl, '--nats-url', servers.natsUrl] };
}

/** In a process group of its own, as under systemd. It is not waited for. */
export async function serve(data, args = [], env = {}) {
  const port = await freePort();
  const words = [CLI, 'serve', '--data', data, '--port', String(port), '--embedder', 'minilm', ...args];
  const daemon = launch(process.execPath, words, { env: cleanEnvironment(env), detached: true });
  const url = `http://127.0.0.1:${port}`;
  const signalGroup = (signal) => process.kill(-daemon.pid, signal);
  return {
    ...daemon,
    url,
    data,
    signalGroup,
    /** The lines of its log that are whole so far. */
    log: () => (daemon.output().match(/^\{"level".*\}$/gm) ?? []).map((line) => JSON.parse(line)),
    metrics: async () => samplesIn(await (await fetch(`${url}/metrics`)).text()),
    ready: () => daemon.waitFor(/is ready at/),
    address: () => addressOf({ url, data }),
    admin: () => clientOf(addressOf({ url, data }).adminToken, { url }),
    async kill() {
      try {
        signalGroup('SIGKILL');
      } catch {
        // It has ended.
      }
      await daemon.ended;
    },
  };
}

export function samplesIn(text) {
  const samples = text.split('\n').filter((line) => /^\w/.test(line));
  return Object.fromEntries(
    samples.map((line) => /^(.*) (\S+)$/.exec(line)).map(([, name, value]) => [name, Number(value)]),
  );
}

export function doctor(data, args, env) {
  return lorepool(['--data', data, 'doctor', ...args], { env }).ended;
}
