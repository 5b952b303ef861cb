import type { EntityType, Output } from '@lorepool/contract/light';
import { mentionsOf } from '@lorepool/report/browser';
import { SearchX, Waypoints } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { Link, useLocation, useSearchParams } from 'wouter';
import { useLive } from '../api/live';
import { useWide } from '../inbox/use-wide';
import { useChoice, useListPath } from '../paths';
import { UserText } from '../text/user-text';
import { Empty } from '../ui/empty';
import { Waiting } from '../ui/states';
import { Tabs } from '../ui/tabs';
import { Drawing } from './drawing';
import { LOOKS, TypeIcon } from './entity-types';
import { Evidence, relationId } from './evidence';
import { NameField } from './name-field';

type Graph = Output<'graph_explore'>;

const DEPTHS = { '1': '1 step', '2': '2 steps', '3': '3 steps' };
/** Less often than a list: it costs more, and a drawing should not shift under the pointer. */
const POLL_MS = 10_000;

export function GraphPage({ place: { pool } }: { place: { pool: string } }): ReactNode {
  const name = useSearchParams()[0].get('name')?.trim() ?? '';
  const depth = useChoice('depth', ['1', '2', '3']);
  const listPath = useListPath(pool, 'graph');
  const pathOf = (other: string): string => listPath({ name: other });
  const [, navigate] = useLocation();
  const limit = useWide() ? (name === '' ? 24 : 8 + 6 * Number(depth)) : 10;
  const query = useLive(
    'graph_explore',
    { pool, name: name || undefined, depth: Number(depth), limit },
    { everyMs: POLL_MS },
  );
  const graph = query.data;

  return (
    <div className="page graph-page stack">
      <div className="cluster wide graph-controls">
        <h1>Graph</h1>
        <NameField name={name} onFind={(other) => navigate(pathOf(other))} />
        {name !== '' && (
          <div className="cluster wide push">
            <Link href={pathOf('')}>Whole pool</Link>
            <Tabs
              label="Depth"
              current={depth}
              names={DEPTHS}
              pathOf={(value) => listPath({ depth: value })}
            />
          </div>
        )}
      </div>
      {graph === undefined ? (
        <Waiting for="the graph" progress={query} />
      ) : graph.entity === null && graph.neighbours.length === 0 ? (
        <NoGraph name={name} suggestions={graph.suggestions} pathOf={pathOf} />
      ) : (
        <div className="graph">
          <section className="card stack tight graph-picture">
            <Heading graph={graph} />
            <Drawing
              graph={graph}
              pathOf={pathOf}
              onPick={(index) => document.getElementById(relationId(index))?.focus()}
            />
            <Legend graph={graph} />
          </section>
          <Evidence graph={graph} pool={pool} pathOf={pathOf} />
        </div>
      )}
    </div>
  );
}

function Heading({ graph: { entity, truncated } }: { graph: Graph }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  // The link that was followed is gone, and the next Tab should go on walking.
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus();
  }, []);
  const notes = [entity?.type, entity && mentionsOf(entity), truncated && 'only the main ones are shown'];
  return (
    <header>
      <div className="cluster">
        {entity && <TypeIcon type={entity.type} />}
        <h2 ref={heading} tabIndex={-1}>
          {entity ? <UserText>{entity.name}</UserText> : 'Topics and entities'}
        </h2>
        <span className="quiet small">{notes.filter(Boolean).join(' · ')}</span>
      </div>
      {entity && entity.aliases.length > 0 && (
        <p className="quiet small">
          Also <UserText>{entity.aliases.join(', ')}</UserText>
        </p>
      )}
    </header>
  );
}

function Legend({ graph }: { graph: Graph }): ReactNode {
  const shown = new Set([graph.entity, ...graph.neighbours].map((entity) => entity?.type));
  return (
    <ul className="cluster wide quiet small graph-legend" aria-label="Legend">
      {(Object.keys(LOOKS) as EntityType[])
        .filter((type) => shown.has(type))
        .map((type) => (
          <li key={type}>
            <TypeIcon type={type} /> {type}
          </li>
        ))}
      {graph.mentioned_together.length > 0 && <li className="dotted">mentioned together</li>}
    </ul>
  );
}

function NoGraph({
  name,
  suggestions,
  pathOf,
}: {
  name: string;
  suggestions: string[];
  pathOf: (name: string) => string;
}): ReactNode {
  if (name === '') {
    return (
      <Empty icon={Waypoints} title="Nothing to draw yet">
        The graph grows from memories that name services, files, settings and people. Store one with{' '}
        <code>lorepool remember</code>, or bring in documents with <code>lorepool import</code>.
      </Empty>
    );
  }
  const near = (
    <ul className="cluster near-names" aria-label="Near names">
      {suggestions.map((other) => (
        <li key={other}>
          <Link className="button" href={pathOf(other)}>
            <UserText>{other}</UserText>
          </Link>
        </li>
      ))}
    </ul>
  );
  return (
    <Empty
      icon={SearchX}
      title={<UserText>{`No memory mentions “${name}”`}</UserText>}
      action={suggestions.length > 0 && near}
    >
      {suggestions.length > 0 ? 'These names are near it.' : 'Try another name, or search the memories.'}
    </Empty>
  );
}
