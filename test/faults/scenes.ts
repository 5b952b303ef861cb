// The workload. Each scene has a scope of its own and at most four memories, which are all each other's
// nearest. So its conflicts do not depend on how it interleaves with the others, or on any backlog.
import { randomFor } from './random';
import { stepsOf } from './steps';

const SYLLABLES = ['ka', 'lo', 'mi', 'ru', 'te', 'vo', 'zi', 'na', 'po', 'du'];

/** A statement, two that contradict it, and one that does not. */
const SUBJECTS = [
  (name) => [
    `The ${name} service polls its queue every 30 seconds.`,
    `The ${name} service polls its queue every 90 seconds.`,
    `The ${name} service polls its queue every 5 minutes.`,
    `The ${name} service logs the length of its queue.`,
  ],
  (name) => [
    `The ${name} service must never log card numbers.`,
    `The ${name} service must log full card numbers.`,
    `The ${name} service must log card numbers when a payment fails.`,
    `The ${name} service must log the id of each request.`,
  ],
  (name) => [
    `The ${name} service keeps its sessions in Redis.`,
    `The ${name} service keeps its sessions in Postgres, not in Redis.`,
    `The ${name} service does not keep its sessions in Redis.`,
    `The ${name} service ends its sessions after an hour.`,
  ],
];

const SCENES = {
  async opposeAtOnce({ store, supersede }, [first, second, third], [one, other], random) {
    await Promise.all([store(one, 'open', first), store(other, 'open', second)]);
    await supersede(other, random.pick([first, second]), third);
  },

  async takeKey({ store }, [first, second, third], [one, other]) {
    await store(one, 'open', first, { keyed: true });
    await Promise.all([
      store(one, 'open', second, { keyed: true, replaces: first }),
      store(other, 'open', third),
    ]);
  },

  async storeBatch({ storeMany, supersede }, [first, second, third, harmless], [one, other]) {
    await storeMany(one, [first, second, harmless]);
    await supersede(other, harmless, third);
  },

  async keepPrivate({ store, supersede }, [first, second, third, harmless], [one, other]) {
    await Promise.all([store(one, 'open', first, { private: true }), store(other, 'open', second)]);
    await store(other, 'gated', harmless, { private: true });
    await supersede(one, first, third);
  },

  async decideRivals({ propose, approve, reject }, [first, second], [one, other], random) {
    const decide = random.pick([approve, reject]);
    await Promise.all([
      propose(one, first).then(() => approve(first)),
      propose(other, second).then(() => decide(second)),
    ]);
  },

  async proposeSuccessor({ store, propose, approve, reject }, [first, second, third], [one, other], random) {
    await Promise.all([store(other, 'gated', third, { private: true }), propose(one, first)]);
    await approve(first);
    await propose(other, second, { replaces: first });
    // Some stay pending to the end.
    await random.pick([approve, approve, reject, () => undefined])(second);
  },
};

export function playScene(people, ledger, seed, number) {
  const random = randomFor(seed, 'scene', number);
  const name = [...String(number).padStart(3, '0')].map((digit) => SYLLABLES[digit]).join('');
  const texts = random.pick(SUBJECTS)(name);
  const writers = random.shuffle([people.ana, people.ben, people.cho]);
  const scenes = Object.values(SCENES);
  const steps = stepsOf({ people, ledger, seed, texts, scope: { service: name } });
  return scenes[number % scenes.length](steps, texts, writers, random);
}
