import { setTimeout as sleep } from 'node:timers/promises';
import { assemble, POOLS } from './callers';
import { Ledger, Violation } from './ledger';
import { playScene } from './scenes';

const LOOK_MS = 400;
/** Far longer than any recovery takes, even on a busy machine. */
const STALL_MS = 180_000;

/** The clients of one deployment: those who play the scenes, and a reader who watches what is shared. */
export async function startWorkload(deployment, seed) {
  const [ledger, ending] = [new Ledger(), new AbortController()];
  const people = await assemble(deployment, ledger, ending.signal);
  let [begun, playing] = [0, 0];

  function note(error) {
    if (error instanceof Violation) ledger.report(error.kind, error.message);
    else if (!ending.signal.aborted) ledger.report('error', error.stack);
  }
  void watch(people.fay, ledger).catch(note);

  return {
    ledger,
    people,
    begun: () => begun,
    playing: () => playing,
    beginScene() {
      playing++;
      void playScene(people, ledger, seed, begun++)
        .catch(note)
        .finally(() => playing--);
    },
    /** Waits for `condition`, and gives up once `progress` has stood still for too long. */
    async until(what, condition, progress = () => undefined) {
      for (let last, since = Date.now(); !(await condition()); await sleep(10)) {
        const now = progress();
        if (now !== last) [last, since] = [now, Date.now()];
        if (Date.now() - since > STALL_MS)
          throw new Violation(
            'stuck',
            `The wait for ${what} did not end, at ${JSON.stringify({ ...ledger.counts, ...ledger.inFlight })}.`,
          );
      }
    },
    stop: () => ending.abort(),
  };
}

async function watch(reader, ledger) {
  for (; ; await sleep(LOOK_MS)) {
    for (const pool of Object.keys(POOLS)) {
      const query = [...ledger.proposals.keys()].at(-1) ?? 'service';
      const seen =
        ledger.counts.looks % 4 < 2
          ? (await reader.read('memory_list', { pool, status: 'all', limit: 30 })).memories
          : (await reader.read('recall', { pool, query })).results;
      ledger.counts.looks++;
      for (const { text } of seen) {
        if (!ledger.mayBeShared.has(text)) ledger.report('shared', `A reader saw "${text}".`);
      }
    }
  }
}
