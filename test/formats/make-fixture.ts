// npm run generate -- --fixture FORMAT
// Makes that format's fixture with the built daemon. A released format's fixture is never made again.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';
import { createClient } from '@lorepool/client';
import { create } from 'tar';
import { addressOf, lorepool, startDaemon } from '../support/daemon';
import { temporaryFolder } from '../support/processes';
import { fill, leaveWork } from './fill';
import { contentsOf, filesOf } from './fixture';

/** Their rows last only until an answer comes. */
const PASSING_TABLES = ['plan', 'private_check', 'webhook_call'];

const [format] = process.argv.slice(2);
if (!/^\d+$/.test(format ?? '')) throw new Error('Give the number of the format.');

async function run(...args) {
  const { code, stderr } = await lorepool(args).ended;
  if (code !== 0) throw new Error(stderr);
}

async function play(scratch, archive) {
  const daemon = await startDaemon(join(scratch, 'data'), ['--embedder', 'minilm']);
  try {
    const { tokens, questions } = await fill(addressOf(daemon), scratch);
    const answers = [];
    for (const [person, operation, input] of questions) {
      const reply = await createClient(daemon.url, tokens[person])(operation, input);
      answers.push({ person, operation, input, reply: { ...reply, at: undefined, notices: undefined } });
    }
    // With the judge paused, the comparisons stay in the outbox.
    const judge = Number(execFileSync('pgrep', ['-P', String(daemon.pid), '-f', 'model-worker.js judge']));
    if (!(judge > 0)) throw new Error('The daemon does not have exactly one judge.');
    process.kill(judge, 'SIGSTOP');
    await leaveWork(daemon, tokens).finally(() => {
      for (const pid of [daemon.pid, judge]) process.kill(pid, 'SIGKILL');
    });
    await daemon.ended;
    await run('backup', archive, '--data', daemon.data);
    return { tokens, answers };
  } finally {
    await daemon.stop();
  }
}

/** From a restore, whose folder holds no dead rows. */
async function packFolder(scratch, archive, { admin }) {
  const data = join(scratch, 'restored');
  mkdirSync(data);
  writeFileSync(join(data, 'admin.token'), admin);
  await run('restore', archive, '--data', data);
  const tarball = await create({ cwd: data, portable: true, noMtime: true }, ['pglite']).concat();
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  return brotliCompressSync(tarball, { params });
}

const scratch = temporaryFolder();
try {
  const archive = join(scratch, 'backup.jsonl.gz');
  const record = await play(scratch, archive);
  const empty = Object.entries((await contentsOf(archive)).tables)
    .filter(([name, rows]) => rows.length === 0 && !PASSING_TABLES.includes(name))
    .map(([name]) => name);
  if (empty.length > 0)
    throw new Error(`test/formats/fill.ts leaves these tables empty: ${empty.join(', ')}.`);
  const packed = await packFolder(scratch, archive, record.tokens);

  const files = filesOf(format);
  mkdirSync(files.folder, { recursive: true });
  writeFileSync(files.archive, readFileSync(archive));
  writeFileSync(files.packed, packed);
  writeFileSync(files.answers, `${JSON.stringify(record, null, 1)}\n`);
  console.log(`Wrote the fixture of format ${format}.`);
} finally {
  rmSync(scratch, { recursive: true });
}
