import type { Entity, Output } from '@lorepool/contract/light';
import { inline, mentionsOf, wordsFor } from '@lorepool/report/browser';
import { useLayoutEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { LOOKS } from './entity-types';
import { layOut, pathBetween, type Box } from './layout';

interface Props {
  graph: Output<'graph_explore'>;
  pathOf: (name: string) => string;
  /** A relation's label was clicked. */
  onPick: (index: number) => void;
}

const LONGEST_LABEL = 26;
const ICON_ROOM = 30;

export function Drawing(props: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div className="drawing" ref={frame}>
      {width > 0 && <Picture {...props} width={width} />}
    </div>
  );
}

function Picture({ graph, pathOf, onPick, width }: Props & { width: number }): ReactNode {
  const [pointed, setPointed] = useState<number>();
  const { entities, lines, layout } = useMemo(() => {
    const all = [...(graph.entity ? [graph.entity] : []), ...graph.neighbours];
    const placeOf = (name: string): number => all.findIndex((entity) => entity.name === name);
    const joins = [...graph.relations, ...graph.mentioned_together].map((join) => {
      const words = 'type' in join ? wordsFor(join) : undefined;
      return {
        from: placeOf(join.from),
        to: placeOf(join.to),
        words,
        look: 'type' in join ? join.stance : 'together',
        label: words === undefined ? undefined : { width: widthOf(words, 11.5) + 8, height: 16 },
      };
    });
    const sizes = all.map(({ name }) => ({ width: ICON_ROOM + widthOf(labelOf(name), 13) + 10, height: 30 }));
    return { entities: all, lines: joins, layout: layOut(sizes, joins, width, graph.entity !== null) };
  }, [graph, width]);

  const isFaint = ({ from, to }: { from: number; to: number }): boolean =>
    pointed !== undefined && from !== pointed && to !== pointed;
  const boxOf = (index: number): Box => layout.nodes[index] as Box;
  return (
    <svg width={width} height={layout.height} role="group" aria-label="Drawing">
      <defs>
        {['stated', 'denied', 'rejected'].map((look) => (
          <marker
            key={look}
            id={`arrow-${look}`}
            data-look={look}
            viewBox="0 0 8 8"
            refX="7"
            refY="4"
            markerWidth="6"
            markerHeight="6"
            orient="auto"
          >
            <path d="M0,0 8,4 0,8z" />
          </marker>
        ))}
      </defs>
      <g aria-hidden>
        {lines.map((line, index) => (
          <path
            key={index}
            className="line"
            data-look={line.look}
            data-faint={isFaint(line)}
            d={pathBetween(boxOf(line.from), boxOf(line.to), layout.labels[index])}
            markerEnd={line.words && `url(#arrow-${line.look})`}
          />
        ))}
        {layout.labels.map((box, index) => {
          const line = lines[index];
          if (!box || !line) return null;
          return (
            <g
              key={index}
              className="line-label"
              data-look={line.look}
              transform={cornerOf(box)}
              onClick={() => onPick(index)}
            >
              <rect width={box.width} height={box.height} rx="4" />
              <text x={box.width / 2} y={box.height / 2}>
                {line.words}
              </text>
            </g>
          );
        })}
      </g>
      {entities.map((entity, index) => (
        <g
          key={entity.name}
          onPointerEnter={() => setPointed(index)}
          onPointerLeave={() => setPointed(undefined)}
          onFocus={() => setPointed(index)}
          onBlur={() => setPointed(undefined)}
        >
          <Node
            entity={entity}
            box={boxOf(index)}
            href={pathOf(entity.name)}
            isCentre={entity === graph.entity}
          />
        </g>
      ))}
    </svg>
  );
}

function Node({
  entity,
  box,
  href,
  isCentre,
}: {
  entity: Entity;
  box: Box;
  href: string;
  isCentre: boolean;
}): ReactNode {
  const { icon: Icon, tone } = LOOKS[entity.type];
  const description = `${inline(entity.name)}, ${entity.type}, ${mentionsOf(entity)}`;
  return (
    <Link
      href={href}
      className="node"
      data-tone={tone}
      data-type={entity.type}
      aria-current={isCentre}
      aria-label={description}
    >
      <title>{description}</title>
      <g transform={cornerOf(box)}>
        <rect width={box.width} height={box.height} rx={entity.type === 'topic' ? box.height / 2 : 7} />
        <Icon x={9} y={7} size={16} />
        <text x={ICON_ROOM} y={box.height / 2}>
          {labelOf(entity.name)}
        </text>
      </g>
    </Link>
  );
}

const cornerOf = ({ x, y, width, height }: Box): string =>
  `translate(${Math.round(x - width / 2)} ${Math.round(y - height / 2)})`;

/** A path is told by its end, and any other name by its start. */
function labelOf(name: string): string {
  const letters = Array.from(inline(name));
  if (letters.length <= LONGEST_LABEL) return letters.join('');
  return name.includes('/')
    ? `…${letters.slice(1 - LONGEST_LABEL).join('')}`
    : `${letters.slice(0, LONGEST_LABEL - 1).join('')}…`;
}

const EMS: [RegExp, number][] = [
  [/[ijl.,:' ]/, 0.28],
  [/[frt/()I]/, 0.39],
  [/[mwMW@…]/, 0.92],
  [/[A-Z]/, 0.7],
  [/[ -\u052f]/, 0.59],
];

/** Estimated, as a measure would change the layout when the font arrives. */
function widthOf(text: string, fontSize: number): number {
  const ems = Array.from(text, (letter) => EMS.find(([letters]) => letters.test(letter))?.[1] ?? 1);
  return Math.ceil(fontSize * ems.reduce((sum, em) => sum + em, 0));
}
