import type { Client } from '@lorepool/client';
import { LoreError, type Proposal } from '@lorepool/contract/light';
import { inline, lines } from '@lorepool/report';
import { EXIT } from '../exit-codes';
import { explainEmptyQueue } from '../proposals/queue';
import { explainError } from '../report-error';
import { mentionReports } from '../views/reports';
import { Agenda } from './agenda';
import { approve, approveAsSuccessor, reject, withdraw } from './decisions';
import { edit } from './edit';
import { decideGroup } from './group';
import { HELP } from './help';
import { Screen } from './screen';
import { Sitting, type Shown } from './sitting';
import { formatSummary } from './summary';

type Action = (sitting: Sitting, shown: Shown) => Promise<void>;

/** Each with what the daemon must allow for it. */
const DECISIONS: Record<string, [Proposal['allowed'][number], Action] | undefined> = {
  a: ['approve', approve],
  o: ['approve', approveAsSuccessor],
  r: ['reject', reject],
  e: ['edit', edit],
  E: ['edit', (sitting, shown) => edit(sitting, shown, true)],
  g: ['reject', decideGroup],
  w: ['withdraw', withdraw],
};

const MOVES: Record<string, Action | undefined> = { s: skip, right: skip, b: back, left: back, '?': help };

export async function review(call: Client, pool: string | undefined): Promise<void> {
  const agenda = new Agenda(call, pool);
  const reports = await mentionReports(call, pool);
  if ((await agenda.after()) === undefined) return console.log(lines(await explainEmptyQueue(call), reports));

  const end = (): never => {
    screen.terminal.close();
    console.log(lines(formatSummary(agenda), reports));
    if (screen.isBusy)
      console.error(
        'lorepool: Stopped before the daemon answered, so a last decision may have gone through.',
      );
    // A request to a daemon that hangs would keep the process alive.
    process.exit(screen.isBusy ? EXIT.failed : EXIT.fine);
  };
  const screen = new Screen(end);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, end);

  const sitting = new Sitting(call, screen, agenda);
  screen.terminal.open();
  try {
    await sitting.advance();
    while (sitting.shown) await takeTurn(sitting);
  } finally {
    screen.terminal.close();
  }
  const { message } = screen;
  if (message) console.log(`${inline(message.text).trim()}\n`);
  end();
}

async function takeTurn(sitting: Sitting): Promise<void> {
  const { screen } = sitting;
  const watching = new AbortController();
  void sitting.watch(watching.signal);
  const key = await screen.nextKey(Object.keys(DECISIONS));
  watching.abort();
  screen.forgetMessage();

  if (key === 'q' || key === 'ctrl-d') sitting.shown = undefined;
  if (sitting.shown === undefined) return;
  try {
    await act(sitting, sitting.shown, key);
  } catch (error) {
    if (!(error instanceof LoreError)) throw error;
    // What went through before the failure is still to be told.
    screen.tell([screen.message?.text.trim(), explainError(error)].filter(Boolean).join(' '), true);
  }
}

async function act(sitting: Sitting, shown: Shown, key: string): Promise<void> {
  const decision = DECISIONS[key];
  if (decision === undefined)
    return MOVES[key]?.(sitting, shown) ?? sitting.screen.tell('Press ? to see the keys.');
  const [needed, action] = decision;
  const { status, allowed } = shown.dossier.proposal;
  if (allowed.includes(needed)) return action(sitting, shown);
  sitting.screen.tell(
    status === 'pending' ? `You cannot ${needed} this one.` : `It is ${status} already.`,
    true,
  );
}

async function skip(sitting: Sitting, { item }: Shown): Promise<void> {
  item.outcome ??= 'skipped';
  await sitting.advance();
}

async function back(sitting: Sitting, { item }: Shown): Promise<void> {
  const earlier = sitting.agenda.before(item);
  if (earlier) await sitting.visit(earlier);
  else sitting.screen.tell('This is the first one.');
}

async function help({ screen }: Sitting): Promise<void> {
  await screen.aside(HELP, () => screen.nextKey());
}
