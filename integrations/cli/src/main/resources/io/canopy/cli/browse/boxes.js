// The filters that a neighbour is owed as boxes over two attributes, with its mergers around them.

const MOST_BOXES = 400;
const MOST_NAMED_BOXES = 40;

/** All outlines of one kind together may be this many times as long as the frame. */
const INK = {filters: 16, mergers: 4};
const FRAME = {left: 44, right: 20, top: 12, bottom: 46};

/** A merger that bounds neither attribute lets all of the plane through. */
const EVERYWHERE = {x: [[null, null]], y: [[null, null]]};

const hasBox = ({filter}) => Boolean(data.filters[filter]?.box);

const endsOf = (box, axis) => box?.[axis].flat().filter(end => end !== null) ?? [];

/** Returns the values that an axis must hold: those around the close-up, or else all but outliers. */
function valuesOn(axis) {
  const close = endsOf(data.filters[state.closeUp]?.box, axis);
  const room = close.at(-1) - close[0];
  if (room > 0 && Number.isFinite(4 * room)) return [close[0] - room, close.at(-1) + room];
  const places = data.points.map(point => point[axis === 'x' ? 0 : 1]).sort((a, b) => a - b);
  const outliers = Math.floor(places.length / 100);
  return [...data.filters.flatMap(({box}) => endsOf(box, axis)), ...places.slice(outliers, places.length - outliers)];
}

/** Returns a scale onto a range of pixels, with ticks at least a gap apart. It is the same at every step. */
function scaleOf(axis, from, to, gap = 70) {
  const values = valuesOn(axis);
  const least = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const most = values.reduce((a, b) => Math.max(a, b), least);
  // Halves keep the difference of the largest numbers finite.
  const half = most / 2 - least / 2 || Math.abs(least) / 2 || 1;
  const middle = least / 2 + most / 2;
  const at = value => (from + to) / 2 + (value - middle) / half / 1.1 * (to - from) / 2;
  const rough = half / Math.abs(to - from) * 2 * gap;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const stride = unit * [1, 2, 5, 10].find(factor => factor * unit >= rough);
  const first = Math.ceil((middle - 1.1 * half) / stride);
  const holds = value => Math.abs(value - middle) <= 1.1 * half;
  const ticks = Array.from({length: 40}, (_, i) => (first + i) * stride).filter(holds);
  return {at, from, to, ticks, holds};
}

const tickLabel = value => String(Number(value.toPrecision(14)));

const widestLabel = ({ticks}) => Math.max(0, ...ticks.map(tick => ruler.measureText(tickLabel(tick)).width));

/** Returns the two scales, with room for their labels however long the numbers are. */
function scalesIn({clientWidth, clientHeight}) {
  const y = scaleOf('y', clientHeight - FRAME.bottom, FRAME.top);
  const left = FRAME.left + widestLabel(y);
  const widest = widestLabel(scaleOf('x', left, clientWidth - FRAME.right));
  return [scaleOf('x', left, clientWidth - Math.max(FRAME.right, widest / 2), Math.max(70, widest + 24)), y];
}

function axes(x, y) {
  return svg(
    'g', {class: 'axes'},
    x.ticks.map(tick => [
      svg('line', {x1: x.at(tick), x2: x.at(tick), y1: y.from, y2: y.to}),
      svg('text', {x: x.at(tick), y: y.from + 17, 'text-anchor': 'middle'}, tickLabel(tick))]),
    y.ticks.map(tick => [
      svg('line', {x1: x.from, x2: x.to, y1: y.at(tick), y2: y.at(tick)}),
      svg('text', {x: x.from - 8, y: y.at(tick) + 4, 'text-anchor': 'end'}, tickLabel(tick))]),
    svg('text', {class: 'axis', x: (x.from + x.to) / 2, y: y.from + 37}, data.plane.x),
    svg('text', {class: 'axis', transform: `translate(18 ${(y.from + y.to) / 2}) rotate(-90)`}, data.plane.y));
}

/** Returns the start and length in pixels of the intervals in view. An open side runs to the edge. */
function spans(intervals, {at, from, to}, padding) {
  return intervals.flatMap(([lower, upper]) => {
    const ends = [at(lower ?? -Infinity), at(upper ?? Infinity)];
    const start = Math.max(Math.min(...ends), Math.min(from, to));
    const end = Math.min(Math.max(...ends), Math.max(from, to));
    return start <= end ? [[start - padding, end - start + 2 * padding]] : [];
  });
}

function rectangles({filter, merger}, x, y) {
  const box = data.filters[filter].box ?? (merger && EVERYWHERE);
  const padding = merger ? 4 : 1;
  return !box ? [] : spans(box.x, x, padding).flatMap(([left, width]) =>
    spans(box.y, y, padding).map(([top, height]) => ({x: left, y: top, width, height, rx: padding})));
}

/** Returns the first items in view, until their outlines are as long as the limit. */
function legible(items, x, y, ink) {
  const kept = [];
  for (let i = 0; i < items.length && kept.length < MOST_BOXES && ink > 0; i++) {
    const parts = rectangles(items[i], x, y);
    if (parts.length) kept.push({...items[i], parts});
    ink -= parts.reduce((sum, {width, height}) => sum + width + height, 0);
  }
  return kept;
}

/** Returns a name in the first corner of a box where it overlaps none of those that are taken. */
function label(name, {x, y, width, height}, taken) {
  const text = shortName(name, 18);
  const [long, high] = [ruler.measureText(text).width + 10, 20];
  const corners = [y, y + height - high].flatMap(top => [x, x + width - long].map(left => ({left, top, long})));
  const overlap = (a, b) => a.left < b.left + b.long && b.left < a.left + a.long && Math.abs(a.top - b.top) < high;
  const corner = long <= width && high <= height && corners.find(a => !taken.some(b => overlap(a, b)));
  if (!corner) return null;
  taken.push(corner);
  return svg('text', {class: 'name', x: corner.left + 5, y: corner.top + 14}, text);
}

function shape({filter, merger, parts}) {
  const {text, box} = data.filters[filter];
  const kind = merger ? `merger ${merger.perfect ? 'perfect' : 'imperfect'}` : box.exact ? 'box' : 'box partial';
  const name = merger ? `${merger.perfect ? 'perfect' : 'imperfect'} merger` : nameOf(filter);
  const selection = {filter, isMerger: Boolean(merger)};
  const choose = () => show({selection});
  const element = svg(
    'g',
    {
      class: kind, 'data-filter': keyOf(selection),
      role: 'button', tabindex: -1, click: choose, focus: choose,
    },
    svg('title', {}, `${name}: ${shorten(text, 500)}`),
    parts.map(part => svg('rect', part)));
  return {element, name, parts, area: parts.reduce((sum, {width, height}) => sum + width * height, 0)};
}

function walkShapes(event) {
  const shapes = [...event.currentTarget.querySelectorAll('[role=button]')];
  const direction = {ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1}[event.key];
  if (direction && shapes.length) {
    event.preventDefault();
    shapes.at((shapes.indexOf(document.activeElement) + direction) % shapes.length).focus();
  }
}

/** Returns a neighbour's filters and mergers that meet the search, the most telling first. */
function candidates({name, rows}) {
  const {filter: chosen} = state.selection;
  const partsOf = ({merger}) => [...merger.components[0], ...merger.covered[0]];
  const [found, holder] = [rowsFoundAt(state.neighbour), holdersAt(state.neighbour).get(chosen)];
  const mergers = [...rows.values()].filter(row => row.merger && found.has(row))
    .sort((a, b) => (b === holder) - (a === holder));
  const owed = [...data.filters.keys()].filter(filter => linesNow(filter).some(line => line.from !== name));
  const filters = new Set([...owed.filter(filter => filter === chosen), ...mergers.flatMap(partsOf), ...owed]);
  return {mergers, filters: [...filters].filter(isFound).map(filter => ({filter}))};
}

function toggleCloseUp() {
  show({closeUp: state.closeUp === null ? state.selection.filter ?? null : null});
  byId('close-up').focus();
}

function drawBoxes() {
  const neighbour = neighbourNow(state.neighbour);
  const counts = html('span', {class: 'counts'});
  const plot = svg('svg', {
    tabindex: 0, role: 'application', keydown: walkShapes, 'aria-label': 'Plot. The arrow keys select a box.',
  });
  const zoom = html(
    'button', {id: 'close-up', click: toggleCloseUp}, state.closeUp === null ? 'Zoom to selection' : 'Show all');
  setChildren(byId('boxes'), html('h2', {}, `Asked of ${shortName(neighbour.name, 24)}`, counts, zoom), plot);

  const [x, y] = scalesIn(plot);
  const {filters, mergers} = candidates(neighbour);
  // The smallest shapes lie on top, where they can be clicked.
  const layer = (items, ink) =>
    legible(items, x, y, ink * (x.to - x.from + y.from - y.to)).map(shape).sort((a, b) => b.area - a.area);
  const [boxes, outlines] = [layer(filters, INK.filters), layer(mergers, state.query ? INK.filters : INK.mergers)];
  const isAll = data.whole && !state.query && boxes.length + outlines.length === filters.length + mergers.length;
  counts.textContent = `${count(boxes.length, 'filter')} · ${count(outlines.length, 'merger')}`
    + (isAll ? '' : ' · others are not drawn; a search narrows them');

  const isCrowded = boxes.length > MOST_NAMED_BOXES;
  const taken = [];
  const depth = boxes.reduce((sum, {area}) => sum + area, 0) / ((x.to - x.from) * (y.from - y.to));
  plot.style.setProperty('--wash', Math.min(0.14, 0.2 / depth));
  setChildren(
    plot,
    axes(x, y),
    [...boxes, ...outlines].map(({element}) => element),
    data.points.filter(([a, b]) => x.holds(a) && y.holds(b))
      .map(([a, b]) => svg('circle', {cx: x.at(a), cy: y.at(b), r: data.points.length > 200 ? 1.3 : 2.2})),
    !isCrowded && [...boxes].reverse().map(each => label(each.name, each.parts[0], taken)));
}
