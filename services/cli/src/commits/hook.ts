import { agentConnection, checkPools, createClient } from '@lorepool/client';
import { findRoot, installHook, poolOf, uninstallHook, type HookReport } from '@lorepool/commits';
import { ensureLauncher, findPlaces, shown } from '@lorepool/connect';
import { inline, lines } from '@lorepool/report';
import type { Command } from 'commander';
import { print } from '../output';
import { bundledFile } from '../package-files';
import { explainError } from '../report-error';

const ASKING_MS = 5000;

const OUTCOMES = {
  shared: 'are shared in',
  proposed: 'are proposed in',
  private: 'are recorded for you alone in',
} as const;

export async function install(pool: string | undefined, command: Command): Promise<void> {
  const root = await findRoot(process.cwd());
  const report = await installHook(root, pool === undefined ? undefined : checkPools({ pool }).pool);
  const places = findPlaces(bundledFile('cli.js'));
  if (ensureLauncher(places))
    report.notes.push(`It starts ${shown(places, places.launcher)}, which was written too.`);
  report.notes.push(await prospect(root));
  const file = shown(places, report.file);
  tell(
    command,
    report,
    report.changed ? `Installed the hook in ${file}.` : `The hook is in ${file} already.`,
  );
}

export async function uninstall(command: Command): Promise<void> {
  const report = await uninstallHook(await findRoot(process.cwd()));
  tell(
    command,
    report,
    report.changed ? 'Removed the hook. Its records stay in the pool.' : 'The hook is not installed here.',
  );
}

/** The hook fails in silence, so this asks as it would. */
async function prospect(root: string): Promise<string> {
  try {
    const connection = agentConnection();
    const call = createClient(connection.url, connection.token, {
      ...connection,
      news: false,
      signal: AbortSignal.timeout(ASKING_MS),
    });
    const { pool, route } = await call('commit_check', { pool: await poolOf(root), commits: [] });
    return `Your next commits ${OUTCOMES[route]} the pool ${pool}. \`lorepool commits record\` adds the earlier ones.`;
  } catch (error) {
    return `It cannot send anything yet, and will catch up once it can. ${explainError(error)}`;
  }
}

function tell(command: Command, report: HookReport, headline: string): void {
  print(command, report, () => lines(...[headline, ...report.notes].map(inline)));
}
