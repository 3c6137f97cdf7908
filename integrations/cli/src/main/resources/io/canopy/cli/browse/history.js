// What Java recorded, and what it comes to after any step. A filter is its index in data.filters.
// A listing is the start of a list and the length of all of it, as [first, total].

const data = JSON.parse(document.getElementById('data').textContent);

const STRUCTURES = {
  POSET: 'Filters poset',
  FOREST: 'Poset-derived forest',
  BALANCED_FOREST: 'Balanced forest',
  NON_REDUNDANT_FOREST: 'Non-redundant forest',
};

const LAST_STEP = data.stops.length - 1;

/** What the reader is looking at. The selection is {filter}, {filter, isMerger}, {line}, or empty. */
const state = {
  view: data.structures.POSET.length ? 'POSET' : 'FOREST',
  step: LAST_STEP / 2,
  neighbour: 0,
  selection: {},
  query: '',
  withText: false,
  more: 0,
  closeUp: null,
};

/**
 * Returns a function from a step to its rows by filter, which also have those that the step dropped.
 * Stepping forward replays only the rest.
 */
function replay(frames, toRow, column = 0) {
  let rows = new Map();
  let reached = -1;
  return step => {
    if (step < reached) [rows, reached] = [new Map(), -1];
    while (reached < step) {
      const [put, dropped] = frames[++reached][column];
      rows.dropped = new Map(dropped.map(filter => [filter, rows.get(filter)]));
      dropped.forEach(filter => rows.delete(filter));
      put.forEach(row => rows.set(row[0], toRow(row)));
    }
    return rows;
  };
}

const nodeReplays = Object.fromEntries(Object.entries(data.structures).map(([key, frames]) => [
  key,
  replay(frames, ([filter, predecessors, successors, treeSize, subscribers, forwards]) =>
    ({filter, predecessors, successors, treeSize, subscribers, forwards, isRoot: treeSize > 0})),
]));

const heldReplays = data.neighbours.map(({frames}) =>
  replay(frames, ([filter, merger]) => ({filter, merger: data.mergers[merger]})));

const coverReplays = data.neighbours.map(({frames}) => replay(frames, ([, by]) => by, 6));

/** Returns for each filter that a neighbour is owed the row that stands for it there. */
function holdersAt(index) {
  const holders = new Map();
  for (const row of heldReplays[index](state.step).values()) {
    const {components = [[]], covered = [[]]} = row.merger ?? {};
    [row.filter, ...components[0], ...covered[0]].forEach(filter => holders.set(filter, row));
  }
  coverReplays[index](state.step).forEach((by, filter) => holders.set(filter, holders.get(by)));
  return holders;
}

/** Returns the rows of a neighbour that the search finds, or that stand for something that it finds. */
const rowsFoundAt = index => new Set([...holdersAt(index)].filter(([filter]) => isFound(filter)).map(([, row]) => row));

/** Returns a structure after the current step, or null if it was left out. */
function structureNow(key) {
  const frame = data.structures[key][state.step];
  return frame ? {rows: nodeReplays[key](state.step), nodes: frame[1], roots: frame[2]} : null;
}

/** Returns the roots, largest first. */
const rootsIn = rows =>
  [...rows.values()].filter(row => row.isRoot).sort((a, b) => b.treeSize - a.treeSize || a.filter - b.filter);

/** Returns what a neighbour was told in the current step, and what it then holds. */
function neighbourNow(index) {
  const {name, frames} = data.neighbours[index];
  const [, held, mergers, imperfect, added, removed] = frames[state.step];
  return {name, rows: heldReplays[index](state.step), held, mergers, imperfect, added, removed};
}

const neighboursNow = () => data.neighbours.map((_, index) => neighbourNow(index));

/** Returns the positions of the lines that the current step adds or deletes. */
function changeNow() {
  const end = data.stops[state.step];
  const start = data.stops[Math.max(state.step - 1, 0)];
  const deleted = end > data.total ? data.total : 0;
  return {adds: !deleted, start: start - deleted, end: end - deleted};
}

function isSubscribed({position}) {
  const done = data.stops[state.step];
  return position < done && position >= done - data.total;
}

const linesByFilter = data.filters.map(() => []);
for (const line of data.subscriptions) {
  line.conjunctions.forEach(filter => linesByFilter[filter].push(line));
}

/** Returns the lines of the file that ask for a filter after the current step. */
const linesNow = filter => linesByFilter[filter].filter(isSubscribed);

const textOf = line => line.text ?? data.filters[line.conjunctions[0]].text;

const MERGER = 'merger';

/** Tells selections apart. A merger is not the filter of the file that has its text. */
const keyOf = ({filter, isMerger}) => filter === undefined ? '' : `${isMerger ? 'm' : 'f'}${filter}`;

const chosenNode = () => state.selection.isMerger ? undefined : state.selection.filter;

function nameOf(filter) {
  const lines = linesNow(filter);
  const [line] = lines.length ? lines : linesByFilter[filter];
  if (!line) return MERGER;
  return line.name + (line.text ? ' (part)' : '') + (lines.length > 1 ? ', …' : '');
}

/** Leaves out what does not count in a search: letter case, spaces and the shape of quotes. */
const plain = text => text.toLowerCase().replace(/\s+/g, '').replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

const plainTexts = data.filters.map(({text}) => plain(text));

/** A line is found by its name, by its text as printed or written, and by both as a file has them. */
const spellings = new Map(data.subscriptions.map(line => {
  const texts = [textOf(line), line.written ?? textOf(line)].map(plain);
  return [line, [plain(line.name), ...texts, ...texts.map(text => `${plain(line.name)}:${text}`)]];
}));

let sought = {};

function plainQuery() {
  if (sought.query !== state.query) sought = {query: state.query, plain: plain(state.query)};
  return sought.plain;
}

const isLineFound = line => spellings.get(line).some(text => text.includes(plainQuery()));

const isFound = filter => plainTexts[filter].includes(plainQuery()) || linesByFilter[filter].some(isLineFound);
