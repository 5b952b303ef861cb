// Places boxes in pixels, so that text keeps its size on any screen. The same graph always gets the same places.
import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Size {
  x: number;
  y: number;
}

export interface Line {
  /** Places in the list of nodes. */
  from: number;
  to: number;
  /** It takes room as a node does, and its line bends through it. So no label is covered. */
  label?: Size;
}

export interface Layout {
  height: number;
  nodes: Box[];
  /** For each line. */
  labels: (Box | undefined)[];
}

type Axis = 'x' | 'y';
type Point = Record<Axis, number>;

const AXES = [
  ['x', 'width'],
  ['y', 'height'],
] as const;
const GAP = 10;
const TICKS = 120;
const ROUNDS = 60;
const TRIES = 16;
/** How much more room the drawing has than its boxes cover. */
const AIR = 4.2;

/** The clearest of several tries. A line that passes under a box would seem to start there. */
export function layOut(sizes: Size[], lines: Line[], width: number, hasCentre: boolean): Layout {
  let best = { layout: place(sizes, lines, width, hasCentre, 0), faults: Infinity };
  for (let turn = 0; turn < TRIES && best.faults > 0; turn++) {
    const layout = turn === 0 ? best.layout : place(sizes, lines, width, hasCentre, turn);
    const faults = faultsOf(layout, lines);
    if (faults < best.faults) best = { layout, faults };
  }
  return best.layout;
}

function faultsOf({ nodes, labels }: Layout, lines: Line[]): number {
  return lines.reduce((sum, { from, to }, index) => {
    const [start, bend, end] = curveOf(nodes[from] as Box, nodes[to] as Box, labels[index]);
    const points = Array.from({ length: 20 }, (_, step) => {
      const [gone, left] = [step / 20, 1 - step / 20];
      const at = (axis: Axis): number =>
        left * left * start[axis] + 2 * gone * left * bend[axis] + gone * gone * end[axis];
      return { x: at('x'), y: at('y') };
    });
    const isCrossed = (box: Box): boolean =>
      points.some((point) =>
        AXES.every(([axis, extent]) => Math.abs(point[axis] - box[axis]) < box[extent] / 2 + 2),
      );
    const others = labels.filter((label, other) => label && other !== index && isCrossed(label));
    const crossings = lines.slice(index + 1).filter((other) => cross(nodes, { from, to }, other));
    return sum + (labels[index] ? 10 : 3) * nodes.filter(isCrossed).length + others.length + crossings.length;
  }, 0);
}

function cross(nodes: Box[], one: Line, other: Line): boolean {
  const sideOf = ({ from, to }: Line, node: number): number => {
    const [start, end, point] = [nodes[from], nodes[to], nodes[node]] as [Box, Box, Box];
    return (end.x - start.x) * (point.y - start.y) - (end.y - start.y) * (point.x - start.x);
  };
  const parts = (line: Line, { from, to }: Line): boolean => sideOf(line, from) * sideOf(line, to) < 0;
  return parts(one, other) && parts(other, one);
}

function place(sizes: Size[], lines: Line[], width: number, hasCentre: boolean, turn: number): Layout {
  const covered = [...sizes, ...lines.flatMap(({ label }) => label ?? [])].reduce(
    (sum, box) => sum + (box.width + GAP) * (box.height + GAP),
    0,
  );
  const height = Math.max(
    Math.min(560, 80 * sizes.length),
    Math.round((AIR * covered) / Math.max(width, 420)),
  );
  const reach = Math.min(190, Math.sqrt((width * height) / sizes.length) * 1.1);

  const nodes = sizes.map((size, index): Box => {
    const angle =
      (2 * Math.PI * index) / Math.max(1, sizes.length - Number(hasCentre)) + turn * index * index;
    const radius = hasCentre && index === 0 ? 0 : 0.4;
    return { ...size, x: radius * width * Math.cos(angle), y: radius * height * Math.sin(angle) };
  });
  const links = lines.map(({ from, to }) => ({ source: from, target: to }));
  const tallness = height / width;
  const simulation = forceSimulation(nodes)
    .force('lines', forceLink(links).distance(reach).strength(0.25))
    .force('spread', forceManyBody().strength(-3.2 * reach))
    .force('x', forceX().strength(0.07 * tallness))
    .force('y', forceY().strength(0.07 / tallness))
    .alphaDecay(5 / TICKS)
    .stop();
  simulation.tick(TICKS);
  stretch(nodes, { width, height }, reach);

  const middleOf = ({ from, to }: Line, axis: Axis): number =>
    ((nodes[from]?.[axis] ?? 0) + (nodes[to]?.[axis] ?? 0)) / 2;
  const labels = lines.map(
    (line) => line.label && { ...line.label, x: middleOf(line, 'x'), y: middleOf(line, 'y') },
  );
  const boxes = [...nodes, ...labels.flatMap((label) => label ?? [])];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, line] of lines.entries()) {
      const label = round < ROUNDS / 3 ? labels[index] : undefined;
      if (label) for (const [axis] of AXES) label[axis] += (middleOf(line, axis) - label[axis]) / 5;
    }
    separate(boxes, { width, height });
  }
  return { height, nodes, labels };
}

/** Fills the frame, unless that would pull a few nodes far apart. */
function stretch(nodes: Box[], frame: Size, reach: number): void {
  for (const [axis, extent] of AXES) {
    const places = nodes.map((node) => node[axis]);
    const [least, most] = [Math.min(...places), Math.max(...places)];
    const margin = Math.min(Math.max(...nodes.map((node) => node[extent])), reach) + 2 * GAP;
    const scale = Math.min(1.6, (frame[extent] - margin) / Math.max(1, most - least));
    for (const node of nodes) node[axis] = frame[extent] / 2 + (node[axis] - (least + most) / 2) * scale;
  }
}

/** d3 keeps only circles apart, which wastes most of the room around a long name. */
function separate(boxes: Box[], frame: Size): void {
  for (const [index, one] of boxes.entries()) {
    for (const other of boxes.slice(index + 1)) {
      const across = (one.width + other.width) / 2 + GAP - Math.abs(one.x - other.x);
      const down = (one.height + other.height) / 2 + GAP - Math.abs(one.y - other.y);
      if (across <= 0 || down <= 0) continue;
      const fitsAcross = one.width + other.width + 3 * GAP < frame.width / 1.5;
      const [axis, depth] = across < down && fitsAcross ? (['x', across] as const) : (['y', down] as const);
      const push = (one[axis] <= other[axis] ? depth : -depth) / 2;
      one[axis] -= push;
      other[axis] += push;
    }
  }
  for (const box of boxes) {
    for (const [axis, extent] of AXES) {
      const margin = box[extent] / 2 + GAP / 2;
      box[axis] = Math.max(margin, Math.min(frame[extent] - margin, box[axis]));
    }
  }
}

/** From the edge of one box to that of another, through a third. */
function curveOf(from: Box, to: Box, through?: Box): [start: Point, bend: Point, end: Point] {
  const [start, end] = [edgeOf(from, through ?? to), edgeOf(to, through ?? from)];
  const bendOn = (axis: Axis): number => {
    const middle = (start[axis] + end[axis]) / 2;
    return through ? 2 * through[axis] - middle : middle;
  };
  return [start, { x: bendOn('x'), y: bendOn('y') }, end];
}

export function pathBetween(from: Box, to: Box, through?: Box): string {
  const [start, bend, end] = curveOf(from, to, through);
  return `M${start.x},${start.y} Q${bend.x},${bend.y} ${end.x},${end.y}`;
}

function edgeOf(box: Box, toward: Box): Point {
  const share = Math.min(
    1,
    ...AXES.map(([axis, extent]) => (box[extent] / 2 + 3) / Math.abs(toward[axis] - box[axis])),
  );
  return { x: box.x + (toward.x - box.x) * share, y: box.y + (toward.y - box.y) * share };
}
