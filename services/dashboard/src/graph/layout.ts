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

const GAP = 10;
const TICKS = 300;
/** How much more room the drawing has than its boxes cover. */
const AIR = 4.2;

export function layOut(sizes: Size[], lines: Line[], width: number, hasCentre: boolean): Layout {
  const covered = [...sizes, ...lines.flatMap(({ label }) => label ?? [])].reduce(
    (sum, box) => sum + (box.width + GAP) * (box.height + GAP),
    0,
  );
  const height = Math.max(
    Math.min(440, 110 * sizes.length),
    Math.round((AIR * covered) / Math.max(width, 420)),
  );
  const reach = Math.min(190, Math.sqrt((width * height) / sizes.length) * 1.1);

  const nodes = sizes.map((size, index): Box => {
    const angle = (2 * Math.PI * index) / Math.max(1, sizes.length - Number(hasCentre));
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
    .stop();
  simulation.tick(TICKS);
  stretch(nodes, { width, height }, reach);

  const middleOf = ({ from, to }: Line, axis: 'x' | 'y'): number =>
    ((nodes[from]?.[axis] ?? 0) + (nodes[to]?.[axis] ?? 0)) / 2;
  const labels = lines.map(
    (line) => line.label && { ...line.label, x: middleOf(line, 'x'), y: middleOf(line, 'y') },
  );
  const boxes = [...nodes, ...labels.flatMap((label) => label ?? [])];
  for (let round = 0; round < TICKS; round++) {
    for (const [index, line] of lines.entries()) {
      const label = round < TICKS / 2 ? labels[index] : undefined;
      if (label)
        for (const axis of ['x', 'y'] as const) label[axis] += (middleOf(line, axis) - label[axis]) / 5;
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

const AXES = [
  ['x', 'width'],
  ['y', 'height'],
] as const;

/** d3 keeps only circles apart, which wastes most of the room around a long name. */
function separate(boxes: Box[], frame: Size): void {
  for (const [index, one] of boxes.entries()) {
    for (const other of boxes.slice(index + 1)) {
      const [across = 0, down = 0] = AXES.map(
        ([axis, extent]) => (one[extent] + other[extent]) / 2 + GAP - Math.abs(one[axis] - other[axis]),
      );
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
export function pathBetween(from: Box, to: Box, through?: Box): string {
  const [start, end] = [edgeOf(from, through ?? to), edgeOf(to, through ?? from)];
  const bend = AXES.map(([axis]) => {
    const middle = (start[axis] + end[axis]) / 2;
    return through ? 2 * through[axis] - middle : middle;
  });
  return `M${start.x},${start.y} Q${bend.join()} ${end.x},${end.y}`;
}

function edgeOf(box: Box, toward: Box): { x: number; y: number } {
  const share = Math.min(
    1,
    ...AXES.map(([axis, extent]) => (box[extent] / 2 + 3) / Math.abs(toward[axis] - box[axis])),
  );
  return { x: box.x + (toward.x - box.x) * share, y: box.y + (toward.y - box.y) * share };
}
