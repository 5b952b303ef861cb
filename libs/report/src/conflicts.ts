import { SEVERITIES, type Conflict, type ConflictSide, type Output } from '@lorepool/contract/light';
import { inline, quoted } from './inert';
import { counted, fields, formatAuthor, formatDay, formatSource, lines } from './parts';

/** Of a longer text, only the surroundings of the clash are shown. */
const CONTEXT_CHARACTERS = 200;

const WAY_FORWARD =
  'To end one, retire a side: `lorepool memory invalidate ID` or `lorepool memory supersede ID TEXT`.';

export function formatConflict({ id, severity, kind, confidence, explanation, a, b }: Conflict): string {
  return lines(
    fields(severity.toUpperCase(), `${kind} conflict`, `confidence ${confidence.toFixed(2)}`, id),
    `  ${inline(explanation)}`,
    formatSide(a),
    formatSide(b),
  );
}

export function formatConflictReport({ conflicts, summary, unchecked }: Output<'conflict_check'>): string {
  const bySeverity = SEVERITIES.filter((severity) => summary[severity] > 0).map(
    (severity) => `${summary[severity]} ${severity}`,
  );
  const total =
    summary.total === 0
      ? 'No open conflicts.'
      : `${counted(summary.total, 'open conflict')}: ${bySeverity.join(', ')}.`;
  const pending = unchecked > 0 && `${counted(unchecked, 'memory is', 'memories are')} not checked yet.`;
  return [...conflicts.map(formatConflict), lines(total, pending, summary.total > 0 && WAY_FORWARD)].join(
    '\n\n',
  );
}

function formatSide({
  id,
  text,
  span: [start = 0, end = 0],
  author,
  as_of: asOf,
  source,
  type,
  visibility,
}: ConflictSide): string {
  const [from, to] = [Math.max(0, start - CONTEXT_CHARACTERS), end + CONTEXT_CHARACTERS];
  const excerpt = `${from > 0 ? '…' : ''}${text.slice(from, to).toWellFormed()}${to < text.length ? '…' : ''}`;
  const isPrivate = type === 'memory' && visibility === 'private';
  return lines(
    `  ${fields(formatAuthor(author), formatDay(asOf), id, isPrivate && 'private', source && formatSource(source))}`,
    quoted(excerpt, '  '),
  );
}
