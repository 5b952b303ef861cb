import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { ESLint } from 'eslint';
import { expect, onTestFinished, test } from 'vitest';
import { cleanEnvironment, CLI, lorepool, startDaemon } from '../support/daemon';
import { launch, temporaryFolder } from '../support/processes';

test("the README's first steps end in a conflict and a failed gate", async () => {
  const daemon = await startDaemon(temporaryFolder());
  onTestFinished(() => daemon.stop().then(() => rmSync(daemon.data, { recursive: true })));
  const [, steps] = /```sh\n(npx lorepool[^]*?)```/.exec(readFileSync('README.md', 'utf8'));
  const script = steps.replaceAll('npx lorepool', `'${process.execPath}' '${CLI}'`);

  const { code, stdout } = await launch('sh', ['-e', '-c', script], {
    env: cleanEnvironment({ LOREPOOL_DATA: daemon.data }),
  }).ended;
  expect(stdout).toMatch(/CRITICAL[^]*1 open conflict: 1 critical/);
  expect(code).toBe(1);
});

test('the demo plays the three modes and a conflict', async () => {
  const { code, stdout } = await lorepool(['demo']).ended;
  expect(stdout).toMatch(
    /FULL[^]*CRITICAL[^]*PROTECTED[^]*never approves[^]*It is approved[^]*ISOLATED[^]*Nothing found[^]*artifact/,
  );
  expect(code).toBe(0);
});

test('the lint rule keeps services apart, and libs from services', async () => {
  // Without Nx's graph of the projects, the rule would skip itself.
  execFileSync('npx', ['nx', 'show', 'projects'], { stdio: 'pipe' });
  const eslint = new ESLint({
    overrideConfig: { languageOptions: { parserOptions: { projectService: false } } },
    ruleFilter: ({ ruleId }) => ruleId.startsWith('@nx'),
  });
  const complaints = async (filePath, name) =>
    (await eslint.lintText(`import '@lorepool/${name}';`, { filePath }))[0].messages.map(
      ({ message }) => message,
    );

  expect(await complaints('services/pools/src/index.ts', 'approvals')).toEqual([
    expect.stringMatching(/tagged with "service"/),
  ]);
  expect(await complaints('libs/install/src/index.ts', 'conflicts')).toEqual([
    expect.stringMatching(/tagged with "lib"/),
  ]);
  expect(await complaints('services/cli/src/cli.ts', 'pools')).toEqual([]);
});
