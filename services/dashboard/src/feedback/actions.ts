import type { FeedbackVerdict } from '@lorepool/contract/light';
import { counted } from '@lorepool/report/browser';
import { call } from '../api/call';
import { eachOf } from '../api/each-of';
import { outcomeOf, remarksOf, type Outcome } from '../api/outcome';

export async function rate(id: string, verdict: FeedbackVerdict, reason?: string): Promise<Outcome> {
  const reply = await call('report_feedback', { id, verdict, reason });
  return { title: `Marked as ${reply.verdict}.`, remarks: remarksOf(reply) };
}

export async function dismiss(ids: string[]): Promise<Outcome> {
  const { done, ...rest } = await eachOf(ids, (id) => call('feedback_dismiss', { id }));
  return {
    title: `It still holds. Closed ${counted(done.length, 'report')}.`,
    undo: () => reopen(done),
    ...rest,
  };
}

export async function reopen(ids: string[]): Promise<Outcome> {
  const { done, ...rest } = await eachOf(ids, (id) => call('feedback_dismiss', { id, undo: true }));
  return { title: `Reopened ${counted(done.length, 'report')}.`, ...rest };
}

export async function replace(id: string, text: string, reason?: string): Promise<Outcome> {
  return outcomeOf(await call('fact_supersede', { id, text, reason, wait_ms: 0 }), { title: 'Replaced.' });
}

export async function retire(id: string, reason?: string): Promise<Outcome> {
  const undo = async (): Promise<Outcome> =>
    outcomeOf(await call('fact_reactivate', { id, wait_ms: 0 }), { title: 'Undone. It is active again.' });
  return outcomeOf(await call('fact_invalidate', { id, reason, wait_ms: 0 }), { title: 'Retired.', undo });
}
