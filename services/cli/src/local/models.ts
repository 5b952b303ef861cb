import {
  EMBEDDER,
  fetchModel,
  inspectModel,
  JUDGE,
  MPNET,
  SCREENER,
  startEmbedder,
  startJudge,
} from '@lorepool/models';
import type { ModelOptions, ModelState, Turn } from '@lorepool/models';
import { inline } from '@lorepool/report';
import type { Command } from 'commander';
import type { ModelName } from '../commands/models';
import { EXIT } from '../exit-codes';
import { modelOptions } from '../model-options';
import { print, table } from '../output';
import { logToStderr } from '../status-display';

const SPECS = { mpnet: [MPNET], minilm: [EMBEDDER], judge: [SCREENER, JUDGE] };
const TURN: Turn = { lane: 'query', personId: 'pull' };
const SAMPLE = 'Releases ship on Tuesdays.';

interface Listed {
  name: ModelName;
  repository: string;
  commit: string;
  download_bytes: number;
  state: ModelState;
}

/** With no log, a failure ends the command, where a daemon would try again. */
const options = (): ModelOptions => ({ ...modelOptions(logToStderr), log: undefined });

export async function list(names: ModelName[], command: Command): Promise<void> {
  show(await inspect(names), command);
}

export async function verify(names: ModelName[], command: Command): Promise<void> {
  const models = await inspect(names, { afresh: true });
  const unready = new Set(models.filter(({ state }) => state !== 'ready').map(({ name }) => name));
  show(models, command);
  if (unready.size === 0) return;
  // Not thrown, as --json would then print a second value.
  logToStderr(
    `Not ready: ${[...unready].join(', ')}. Run \`lorepool models pull\` where the hub can be reached.`,
  );
  process.exitCode = EXIT.failed;
}

export async function pull(names: ModelName[], command: Command): Promise<void> {
  // So that damage which left a file's times alone is mended too.
  await inspect(names, { afresh: true });
  for (const name of names) {
    for (const spec of SPECS[name]) await fetchModel(spec, options());
    logToStderr(`Preparing ${name}, and trying it.`);
    await tryOut(name);
  }
  show(await inspect(names), command);
}

/** A model prepares its weights as it first loads. */
async function tryOut(name: ModelName): Promise<void> {
  if (name === 'judge') {
    const judge = startJudge(options());
    await judge.read(SAMPLE, SAMPLE, 'judge', TURN).finally(judge.stop);
  } else {
    const embedder = startEmbedder(options(), name);
    await embedder.embed(SAMPLE, TURN).finally(embedder.stop);
  }
}

async function inspect(names: ModelName[], how?: { afresh: boolean }): Promise<Listed[]> {
  const listed: Listed[] = [];
  for (const name of names) {
    for (const spec of SPECS[name]) {
      const { repository, commit, files } = spec;
      const bytes = files.reduce((sum, file) => sum + file.bytes, 0);
      listed.push({
        name,
        repository,
        commit,
        download_bytes: bytes,
        state: await inspectModel(spec, options(), how),
      });
    }
  }
  return listed;
}

function show(models: Listed[], command: Command): void {
  const rows = models.map(({ name, repository, download_bytes: bytes, state }) => [
    name,
    repository,
    `${Math.ceil(bytes / 1e6)} MB`,
    state,
  ]);
  print(
    command,
    { folder: options().cacheFolder, models },
    ({ folder }) =>
      `${table(['model', 'from', 'download', 'state'], rows, '')}\n\nThey are kept in ${inline(folder)}.`,
  );
}
