import { FEEDBACK_VERDICTS, type Citation } from '@lorepool/contract/light';
import { describeStale, formatConflicts, formatHistory, formatMemory, inline, lines } from '@lorepool/report';

export function formatCitation(citation: Citation): string {
  const { memory, status_changes, link, approvals, feedback } = citation;
  const counts = FEEDBACK_VERDICTS.flatMap((verdict) =>
    feedback[verdict] > 0 ? `${feedback[verdict]} ${verdict}` : [],
  );
  const facts = [
    ...approvals.map(({ user, at }) => `${at}  approved  by ${user}`),
    link !== null && `link: ${link}`,
    ...citation.possibly_stale.map((stale) => `POSSIBLY STALE: ${describeStale(stale)}`),
    counts.length > 0 && `feedback: ${counts.join(', ')}`,
  ];
  const sections = {
    'What holds now:': citation.current.map(formatMemory),
    [memory.kind === 'commit' ? 'Its decisions:' : 'Its commits:']: citation.linked.map(formatMemory),
    'Its disputes:': formatConflicts(citation.conflicts),
  };
  return [
    lines(
      formatHistory({ chain: [{ ...memory, status_changes }], notices: [] }),
      ...facts.map((fact) => fact && `  ${inline(fact)}`),
    ),
    ...Object.entries(sections).flatMap(([heading, items]) =>
      items.length > 0 ? lines(heading, items.join('\n\n')) : [],
    ),
  ].join('\n\n');
}
