import type { Entity, Memory, Output, Relation } from '@lorepool/contract/light';
import { inline, quoted } from './inert';
import { formatMemory } from './memories';
import { fields, formatAuthor, formatDay, lines } from './parts';
import { mentionsOf, wordsFor } from './graph-words';

type Graph = Output<'graph_explore'>;

export function formatGraph(graph: Graph, isNamed: boolean): string {
  const { entity, suggestions, neighbours, relations } = graph;
  if (isNamed && entity === null) {
    const near = suggestions.map((name) => `  ${inline(name)}`);
    return lines('No active memory mentions that name.', near.length > 0 && 'Near names:', ...near);
  }
  if (entity === null && neighbours.length === 0) return 'No memory names a topic or an entity yet.';

  const shelf = (title: string, memories: Memory[]): string =>
    section(title, memories.map(formatMemory), '\n\n');
  return [
    entity && formatEntity(entity),
    section('Relations', relations.map(formatRelation)),
    section(
      entity ? 'Neighbours' : 'Main topics and entities',
      neighbours.map((neighbour) => `  ${formatEntity(neighbour)}`),
    ),
    shelf('Decisions and rules', graph.decisions),
    shelf('Other memories', graph.memories),
    shelf('Commits', graph.commits),
    graph.truncated && 'There is more than --limit lets through.',
  ]
    .filter(Boolean)
    .join('\n\n');
}

function section(title: string, entries: string[], between = '\n'): string {
  return entries.length === 0 ? '' : `${title}:\n${entries.join(between)}`;
}

function formatEntity(entity: Entity): string {
  const { name, type, aliases } = entity;
  return inline(fields(name, type, mentionsOf(entity), aliases.length > 0 && `also: ${aliases.join(', ')}`));
}

function formatRelation(relation: Relation): string {
  return lines(
    `  ${inline(`${relation.from} → ${wordsFor(relation)} → ${relation.to}`)}`,
    ...relation.evidence.flatMap(({ id, text, author, as_of: asOf, disputed }) => [
      quoted(text, '    '),
      `    ${fields(id, formatAuthor(author), formatDay(asOf), disputed && 'DISPUTED')}`,
    ]),
  );
}
