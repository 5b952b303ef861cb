// All that the drawing shows, as text, with the memories behind it.
import type { Entity, Memory, Output, Pair, Relation } from '@lorepool/contract/light';
import { mentionsOf, wordsFor } from '@lorepool/report/browser';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { MemoryRow } from '../memories/memory-row';
import { pathTo } from '../paths';
import { UserText } from '../text/user-text';
import { Age } from '../ui/age';
import { Badge } from '../ui/badge';
import { TypeIcon } from './entity-types';

interface Links {
  pool: string;
  pathOf: (name: string) => string;
}

export const relationId = (index: number): string => `relation-${index}`;

export function Evidence({ graph, ...links }: Links & { graph: Output<'graph_explore'> }): ReactNode {
  const shelf = (title: string, memories: Memory[]): ReactNode => (
    <Section title={title}>
      {memories.map((memory) => (
        <li key={memory.id} className="shelved">
          <Link className="row" href={pathTo(links.pool, 'memories', memory.id)}>
            <MemoryRow item={memory} missing={false} />
          </Link>
        </li>
      ))}
    </Section>
  );
  // Each pair is listed once, and never under the centre, which is not in the list.
  const pairs = graph.mentioned_together.map((pair) =>
    graph.entity ? pair : { ...pair, from: pair.to, to: pair.from },
  );
  const pairsOf = ({ name }: Entity): Pair[] => pairs.filter(({ to }) => to === name);
  return (
    <section className="graph-evidence stack" aria-label="Evidence">
      <Section title="Relations">
        {graph.relations.map((relation, index) => (
          <li key={index} id={relationId(index)} tabIndex={-1} className="relation stack tight">
            <RelationEntry relation={relation} {...links} />
          </li>
        ))}
      </Section>
      {shelf('Decisions and rules', graph.decisions)}
      {shelf('Other memories', graph.memories)}
      {shelf('Commits', graph.commits)}
      <Section title={graph.entity ? 'Neighbours' : 'Topics and entities'}>
        {graph.neighbours.map((entity) => (
          <li key={entity.name}>
            <EntityEntry entity={entity} pairs={pairsOf(entity)} {...links} />
          </li>
        ))}
      </Section>
    </section>
  );
}

function Section({ title, children }: { title: string; children: ReactNode[] }): ReactNode {
  if (children.length === 0) return null;
  return (
    <section className="card">
      <h2>{title}</h2>
      <ul className="entries" aria-label={title}>
        {children}
      </ul>
    </section>
  );
}

function RelationEntry({ relation, pool, pathOf }: Links & { relation: Relation }): ReactNode {
  const end = (name: string): ReactNode => (
    <Link href={pathOf(name)}>
      <UserText>{name}</UserText>
    </Link>
  );
  const tone = ({ stated: 'neutral', denied: 'critical', rejected: 'medium' } as const)[relation.stance];
  return (
    <>
      <p>
        {end(relation.from)} <Badge tone={tone}>{wordsFor(relation)}</Badge> {end(relation.to)}
      </p>
      {relation.evidence.map(({ id, text, author, as_of: asOf, disputed }) => (
        <Link key={id} className="quote" href={pathTo(pool, 'memories', id)}>
          <UserText>{text}</UserText>{' '}
          <small>
            <UserText>{author.user}</UserText> · <Age time={asOf} />{' '}
            {disputed && <Badge tone="critical">disputed</Badge>}
          </small>
        </Link>
      ))}
    </>
  );
}

function EntityEntry({ entity, pairs, pool, pathOf }: Links & { entity: Entity; pairs: Pair[] }): ReactNode {
  return (
    <>
      <div className="cluster">
        <TypeIcon type={entity.type} />
        <Link href={pathOf(entity.name)}>
          <UserText>{entity.name}</UserText>
        </Link>
        <span className="push quiet small">
          {entity.type} · {mentionsOf(entity)}
        </span>
      </div>
      {pairs.map(({ from, ids }) => (
        <Link key={from} className="together" href={pathTo(pool, 'memories', ids[0])}>
          mentioned with <UserText>{from}</UserText>
        </Link>
      ))}
    </>
  );
}
