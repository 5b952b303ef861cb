// The long form: npm run faults -- --faults 200 --seed 1
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { findBinaries } from '../support/servers';
import { FAULTS } from './faults';
import { runSuite } from './suite';

const LOG_LINES = 15;

function readOptions() {
  const { values } = parseArgs({
    options: {
      faults: { type: 'string', default: '200' },
      seed: { type: 'string', default: String(randomInt(1e6)) },
      only: { type: 'string', default: '' },
    },
  });
  if (!/^[1-9]\d*$/.test(values.faults)) throw new Error('--faults takes a whole number above 0.');
  if (!/^\d+$/.test(values.seed)) throw new Error('--seed takes a whole number.');
  const kinds = FAULTS.filter(({ name }) => name.includes(values.only));
  if (kinds.length === 0)
    throw new Error(`--only takes a part of one of: ${FAULTS.map(({ name }) => name).join('; ')}.`);
  return { faults: Number(values.faults), seed: Number(values.seed), kinds };
}

async function main() {
  const options = readOptions();
  const binaries = findBinaries();
  if (binaries === undefined) return 2;

  // A paused process would outlive a Ctrl+C.
  const interrupted = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'])
    process.on(name, () => interrupted.abort(new Error('Interrupted.')));
  const seconds = () => Math.round(performance.now() / 1000);
  const onFault = (name, number) => console.error(`${seconds()} s: ${number + 1}/${options.faults} ${name}`);
  const onCalm = (scenes) =>
    console.error(`${seconds()} s: The audit found nothing. Playing the ${scenes} scenes calmly.`);
  console.log(`Seed ${options.seed}.`);
  const result = await runSuite({ ...options, binaries, onFault, onCalm, signal: interrupted.signal });

  for (const { name } of options.kinds)
    console.log(`${String(result.struck.filter((struck) => struck === name).length).padStart(5)}  ${name}`);
  console.log(
    `\n${result.struck.length} faults in ${result.scenes} scenes, ${seconds()} s. ` +
      `${result.acknowledged} writes and votes were acknowledged, ${result.queued} of them as queued. ` +
      `${result.retried} calls were sent again, the reader looked ${result.looks} times, ` +
      `and ${result.conflicts} conflicts are open.`,
  );
  if (result.violations.length === 0) {
    console.log(
      'Nothing was lost, doubled or shared unapproved, and the conflicts are those of the calm run.',
    );
    return 0;
  }
  for (const [name, log] of result.logs)
    console.error(`\nThe end of the log of ${name}:\n${log.split('\n').slice(-LOG_LINES).join('\n')}`);
  for (const { kind, detail } of result.violations) console.log(`FAILED, ${kind}: ${detail}`);
  return 1;
}

process.exit(
  await main().catch((error) => {
    console.error(error.message);
    return 2;
  }),
);
