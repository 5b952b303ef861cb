// Installs the last commit outside the checkout, from its tarball and from its git URL, on each Node, and uses it.
// It needs Chromium on the PATH or in CHROME_BIN, and micromamba for a Node other than the one that runs it.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { installFromGit, installTarball, pack } from './install';
import { run, usersEnvironment, type Environment } from './run';
import { tryInstalled } from './try-installed';

const majors = process.argv.length > 2 ? process.argv.slice(2) : ['20', '24'];
const root = mkdtempSync(join(tmpdir(), 'lorepool-install-'));
const shell = usersEnvironment();

function newFolder(name: string): string {
  mkdirSync(join(root, name));
  return join(root, name);
}

async function withNode(major: string): Promise<Environment> {
  if (process.versions.node.startsWith(`${major}.`)) return shell;
  const prefix = join(root, `node-${major}`);
  await run(
    'micromamba',
    ['create', '-qy', '-p', prefix, '-c', 'conda-forge', `nodejs=${major}`],
    root,
    shell,
  );
  return { ...shell, PATH: `${join(prefix, 'bin')}:${shell.PATH ?? ''}` };
}

const executablePath =
  process.env.CHROME_BIN ?? (await run('sh', ['-c', 'command -v chromium'], root, shell));
const browser = await chromium.launch({ executablePath });
try {
  const commit = await run('git', ['rev-parse', 'HEAD'], '.', shell);
  const url = `git+${pathToFileURL(process.cwd()).href}#${commit}`;
  console.log(`Packing ${commit}.`);
  const tarball = await pack(url, newFolder('packed'), shell);

  for (const major of majors) {
    const env = await withNode(major);
    const version = await run('node', ['--version'], root, env);
    assert.ok(version.startsWith(`v${major}.`), `The PATH has Node ${version}, and not ${major}.`);
    for (const [way, install, source] of [
      ['tarball', installTarball, tarball],
      ['git URL', installFromGit, url],
    ] as const) {
      const folder = newFolder(`${way} on ${major}`);
      await tryInstalled(await install(source, folder, env), folder, env, browser);
      console.log(`Node ${version}, from the ${way}: it serves, reports a conflict and shows the dashboard.`);
    }
  }
} finally {
  await browser.close();
  rmSync(root, { recursive: true, force: true });
}
