// The short form of tools/install/check.ts: this build's tarball, on this Node.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, test } from 'vitest';
import { installTarball, pack } from '../../tools/install/install';
import { usersEnvironment } from '../../tools/install/run';
import { tryInstalled } from '../../tools/install/try-installed';
import { findChromium, launchChromium } from '../support/browser';
import { temporaryFolder } from '../support/processes';

const chromium = findChromium();

test.skipIf(chromium === undefined)(
  'installed from its tarball, it serves, reports a conflict and shows the dashboard',
  { timeout: 600_000 },
  async () => {
    const root = temporaryFolder();
    onTestFinished(() => rmSync(root, { recursive: true }));
    const [source, prefix] = [join(root, 'source'), join(root, 'prefix')];
    // A copy with no `prepare`, which would rebuild dist under the other tests.
    const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
    delete manifest.scripts.prepare;
    for (const path of manifest.files) cpSync(path, join(source, path), { recursive: true });
    writeFileSync(join(source, 'package.json'), JSON.stringify(manifest));
    mkdirSync(prefix);

    const env = { ...usersEnvironment(), npm_config_cache: join(root, 'npm'), npm_config_offline: 'true' };
    const command = await installTarball(await pack(source, root, env), prefix, env);
    const browser = await launchChromium(chromium);
    onTestFinished(() => browser.close());
    await tryInstalled(command, prefix, env, browser);
  },
);
