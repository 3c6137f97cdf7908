// Chooses as many nodes of a structure as can be read in a panel, and places them.

const FONT = {size: 12, line: 15, family: 'ui-monospace, Menlo, Consolas, monospace'};
const MARGIN = 18;
const LEGIBLE_ZOOM = 0.75;
const LARGEST_ZOOM = 1.15;
const COLUMNS = 30;
const AREA_OF_A_NAME = 4400;
const AREA_OF_A_TEXT = 14000;
const WIDTH_OF_A_LEVEL = 70;
const MOST_PINS = 8;

const ruler = document.createElement('canvas').getContext('2d');
ruler.font = `${FONT.size}px ${FONT.family}`;

function childrenIn(rows) {
  const children = new Map([...rows.keys()].map(filter => [filter, []]));
  rows.forEach(row => row.predecessors.forEach(parent => children.get(parent).push(row.filter)));
  return children;
}

/** Returns all nodes, drawn or not, each tree from its root down. */
function inReadingOrder(rows) {
  const children = childrenIn(rows);
  const order = new Set();
  for (const stack = rootsIn(rows).map(row => row.filter).reverse(); stack.length;) {
    const next = stack.pop();
    if (!order.has(next)) children.get(next).reverse().forEach(child => stack.push(child));
    order.add(next);
  }
  return [...order];
}

/** Returns the tops of the largest trees, each of which gets an equal share of the limit. */
function largestTrees(rows, children, limit, levels) {
  const roots = rootsIn(rows);
  for (let share = 5; ; share = Math.ceil(share * 1.3)) {
    const picked = new Set();
    for (const {filter} of roots) {
      const end = Math.min(picked.size + share, limit);
      const queue = [[filter, 1]];
      for (let i = 0; i < queue.length && picked.size < end; i++) {
        const [next, level] = queue[i];
        if (!picked.has(next) && level <= levels) {
          picked.add(next);
          children.get(next).forEach(child => queue.push([child, level + 1]));
        }
      }
    }
    if (picked.size === limit || share >= limit) return picked;
  }
}

/** Returns the selection and the first search results, each with its surroundings. */
function pinned(rows, children) {
  const filter = chosenNode();
  const found = state.query ? [...rows.keys()].filter(isFound).slice(0, MOST_PINS) : [];
  const pins = rows.has(filter) ? children.get(filter).slice(0, MOST_PINS) : [];
  for (let next of [filter, ...found]) {
    for (let level = 0; level < MOST_PINS && rows.has(next); level++) {
      pins.push(next);
      [next] = rows.get(next).predecessors;
    }
  }
  return pins;
}

/** Breaks a selector into at most three lines, between conditions where it can. */
function wrap(text) {
  const lines = [''];
  for (const condition of shorten(text, 4 * COLUMNS).split(/(?<!BETWEEN \S+) (?=AND )/)) {
    const joined = `${lines.at(-1)} ${condition}`.trim();
    if (joined.length <= COLUMNS || !lines.at(-1) || lines.length === 3) lines[lines.length - 1] = joined;
    else lines.push(condition);
  }
  return lines.map(line => shorten(line, COLUMNS + 6));
}

function box(row, hidden, isAdrift, withText) {
  const name = shortName(nameOf(row.filter), withText ? COLUMNS : 18);
  const lines = [(row.isRoot ? '▲ ' : isAdrift ? '… ' : '') + name + (hidden ? ` +${hidden}` : '')];
  if (withText) {
    lines.push(...wrap(data.filters[row.filter].text));
    const forwards = row.forwards.map(index => data.neighbours[index].name).join(', ');
    if (forwards) lines.push(shorten(`to: ${forwards}`, COLUMNS));
  }
  return {
    row,
    label: lines.join('\n'),
    width: Math.max(...lines.map(line => ruler.measureText(line).width)) + (withText ? 20 : 14),
    height: lines.length * FONT.line + (withText ? 12 : 6),
  };
}

/** Most parts recur from one step to the next, and dagre takes most of the time. */
const layouts = new Map();

/** Lays out one connected part, from left to right, since labels are wider than high. */
function placePart(boxes, edges, withText) {
  const indexes = new Map(boxes.map(({row}, i) => [row.filter, i]));
  const sizes = boxes.map(({width, height}) => ({width, height}));
  const links = edges.filter(([from]) => indexes.has(from)).map(ends => ends.map(end => indexes.get(end)));
  const key = JSON.stringify([sizes, links]);
  if (!layouts.has(key)) {
    const graph = new dagre.graphlib.Graph();
    graph.setGraph({rankdir: 'LR', nodesep: withText ? 12 : 6, edgesep: 0, ranksep: withText ? 48 : 36});
    sizes.forEach((size, i) => graph.setNode(i, size));
    links.forEach(([from, to]) => graph.setEdge(from, to, {}));
    dagre.layout(graph);
    layouts.set(key, {places: sizes, width: graph.graph().width, height: graph.graph().height});
  }
  const {places, width, height} = layouts.get(key);
  return {boxes: boxes.map((each, i) => ({...each, ...places[i]})), width, height};
}

/** Stacks the parts in columns of a height. */
function stack(parts, height, gap) {
  const corners = [];
  let [x, y, right, bottom] = [0, 0, 0, 0];
  for (const part of parts) {
    if (y > 0 && y + part.height > height) [x, y] = [right + 2 * gap, 0];
    corners.push({x, y});
    right = Math.max(right, x + part.width);
    bottom = Math.max(bottom, y + part.height);
    y += part.height + gap;
  }
  return {corners, right, bottom};
}

function place(rows, children, picked, withText, panel) {
  const whole = new dagre.graphlib.Graph();
  const edges = [];
  for (const filter of picked) {
    const drawn = children.get(filter).filter(child => picked.has(child));
    const row = rows.get(filter);
    const isAdrift = !row.predecessors.some(parent => picked.has(parent));
    whole.setNode(filter, box(row, row.successors - drawn.length, isAdrift, withText));
    drawn.forEach(child => edges.push([filter, child]));
  }
  edges.forEach(([from, to]) => whole.setEdge(from, to));
  const parts = dagre.graphlib.alg.components(whole)
    .map(part => placePart(part.map(filter => whole.node(filter)), edges, withText))
    .sort((a, b) => Math.round(b.width / 60) - Math.round(a.width / 60) || b.height - a.height);
  let best = {zoom: 0};
  for (let height = panel.height / 2; height < 40 * panel.height; height *= 1.04) {
    const {corners, right, bottom} = stack(parts, height, withText ? 18 : 10);
    const zoom = Math.min(panel.width / right, panel.height / bottom);
    if (zoom > best.zoom) best = {zoom, corners};
  }
  const nodes = parts.flatMap(({boxes}, i) => boxes.map(each =>
    ({...each, x: each.x + best.corners[i].x, y: each.y + best.corners[i].y})));
  return {nodes, edges, zoom: best.zoom};
}

/** Returns the nodes to draw with their places, and the edges among them. */
function arrange(rows, width, height) {
  const panel = {width: Math.max(width - 2 * MARGIN, 100), height: Math.max(height - 2 * MARGIN, 100)};
  const children = childrenIn(rows);
  const pins = pinned(rows, children);
  const scale = 2 ** state.more;
  const levels = scale * panel.width / WIDTH_OF_A_LEVEL;
  const attempt = (limit, withText) => {
    const picked = new Set([...largestTrees(rows, children, limit, levels), ...pins]);
    return place(rows, children, picked, withText, panel);
  };
  const room = area => Math.min(rows.size, Math.ceil(scale * panel.width * panel.height / area));
  const isLegible = ({zoom}) => zoom * scale >= LEGIBLE_ZOOM;
  if (room(AREA_OF_A_TEXT) === rows.size) {
    const complete = attempt(rows.size, true);
    if (complete.zoom >= LEGIBLE_ZOOM && complete.nodes.length === rows.size) return complete;
  }
  for (let limit = room(state.withText ? AREA_OF_A_TEXT : AREA_OF_A_NAME); ; limit = Math.floor(limit * 0.8)) {
    const arranged = attempt(limit, state.withText);
    if (isLegible(arranged) || limit <= 3) return arranged;
  }
}
