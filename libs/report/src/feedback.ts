import type { Feedback, Memory, Stale } from '@lorepool/contract/light';

/** A memory with the reports on it, which are read together. */
export interface Reported {
  id: string;
  memory: Memory;
  reports: Feedback[];
}

export function groupReports(reports: Feedback[]): Reported[] {
  const groups = new Map<string, Reported>();
  for (const report of reports) {
    const { memory } = report;
    const group = groups.get(memory.id) ?? { id: memory.id, memory, reports: [] };
    groups.set(memory.id, group);
    group.reports.push(report);
  }
  return [...groups.values()];
}

export function describeStale({ path, symbol, change }: Stale): string {
  return `${symbol === null ? path : `${symbol} in ${path}`} ${change === 'gone' ? 'is gone' : 'has changed'}`;
}
