// npm run bench:index -- [FILES]
// Times `index` on generated repositories of FILES and of a tenth as many files, each on a new daemon.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClient } from '@lorepool/client';
import { addressOf, lorepool, startDaemon } from '../support/daemon';
import { temporaryFolder } from '../support/processes';
import { median } from './median';

const FILES = Number(process.argv[2] ?? 2000);
const FUNCTIONS = 6;
const REFRESHES = 3;
const NOUNS = 'invoice lease tenant shipment session coupon ledger parcel refund ticket quota'.split(' ');
const VERBS = 'load renew settle archive validate merge publish'.split(' ');

function moduleText(number, edition) {
  const functions = Array.from({ length: FUNCTIONS }, (_, position) => {
    const serial = number * FUNCTIONS + position;
    const [noun, verb] = [NOUNS[serial % NOUNS.length], VERBS[serial % VERBS.length]];
    return `/** Can ${verb} each ${noun} of region ${number}, and gives up after ${position + 2} tries. */
export async function ${verb}_${noun}_${serial}(store: Store, ids: string[]): Promise<number> {
  let done = ${position === 0 ? edition : 0};
  for (const id of ids) {
    const ${noun} = await store.find('${noun}', id, { region: ${number} });
    if (${noun} === undefined) throw new MissingError(id);
    done += await retry(${position + 2}, () => store.${verb}(${noun}));
  }
  return done;
}`;
  });
  return ["import { MissingError, retry, type Store } from '../store';", ...functions].join('\n\n');
}

async function measure(count) {
  const work = temporaryFolder();
  const root = join(work, 'shop');
  function write(number, edition = 0) {
    const folder = join(root, `area-${Math.floor(number / 20)}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `module-${number}.ts`), moduleText(number, edition));
  }
  for (let number = 0; number < count; number++) write(number);

  const daemon = await startDaemon(join(work, 'data'));
  try {
    const { url, adminToken } = addressOf(daemon);
    await createClient(url, adminToken)('pool_create', { name: 'bench', mode: 'FULL' });
    async function index(...flags) {
      const start = performance.now();
      const env = { LOREPOOL_URL: url, LOREPOOL_TOKEN: adminToken };
      const { code, stderr } = await lorepool(['index', root, ...flags], { env }).ended;
      if (code !== 0) throw new Error(stderr);
      return (performance.now() - start) / 1000;
    }
    const first = await index();
    const withVectors = first + (await index('--wait'));
    const refreshes = [];
    for (let edition = 1; edition <= REFRESHES; edition++) {
      write(0, edition);
      refreshes.push(await index());
    }
    const refresh = median(refreshes);
    console.log(
      `${count} files: first run ${first.toFixed(1)} s, with its vectors ${withVectors.toFixed(1)} s, refresh ${refresh.toFixed(2)} s`,
    );
    return { first, withVectors, refresh };
  } finally {
    await daemon.stop();
    rmSync(work, { recursive: true });
  }
}

const [small, large] = [await measure(Math.ceil(FILES / 10)), await measure(FILES)];
console.log(
  `a refresh after one changed file takes ${(large.refresh / large.first).toFixed(3)} of the first run`,
);
console.log(
  `ten times the files take ${(large.first / small.first).toFixed(1)} times as long, ` +
    `and ${(large.withVectors / small.withVectors).toFixed(1)} with their vectors`,
);
