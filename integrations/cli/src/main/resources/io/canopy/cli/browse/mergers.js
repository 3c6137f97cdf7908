// What a neighbour holds: its mergers with their parts, and the filters that it is sent unmerged.

const CARDS_AT_ONCE = 48;
const PARTS_ON_A_CARD = 4;

const sizeOf = ({components, covered}) => components[1] + covered[1];

function mergerParts({components, covered}, most) {
  const start = ([first, total]) => [first.slice(0, most), total];
  return [titled('Components', start(components)), titled('Also covers', start(covered))];
}

function mergerCard(merger) {
  const {matches} = data.filters[merger.filter];
  return html(
    'article', {class: `card ${merger.perfect ? 'perfect' : 'imperfect'}`},
    mergerLink(merger.filter, badge(merger)),
    data.events && html('p', {class: 'traffic'}, `${count(matches, 'event')} · ${falsePositivesInWords(merger)}`),
    mergerParts(merger, PARTS_ON_A_CARD));
}

/** Returns a grid that shows some of its items at first, and more on request. */
function paged(className, items, toElement) {
  const grid = html('div', {class: className});
  const button = html('button', {click: () => extend()[0].querySelector('button').focus()});
  function extend() {
    const added = items.slice(grid.children.length, grid.children.length + CARDS_AT_ONCE).map(toElement);
    grid.append(...added);
    button.textContent = `Show more (${number(items.length - grid.children.length)} left)`;
    button.hidden = grid.children.length === items.length;
    return added;
  }
  extend();
  return [grid, button];
}

function drawMergers() {
  const {name, rows, held, mergers, imperfect} = neighbourNow(state.neighbour);
  const found = rowsFoundAt(state.neighbour);
  const wanted = [...rows.values()].filter(row => found.has(row));
  const merged = wanted.flatMap(row => row.merger ?? []).sort((a, b) => sizeOf(b) - sizeOf(a));
  const unmerged = wanted.filter(row => !row.merger).map(row => row.filter);
  const heading = (title, shown, total, ...facts) => html('h2', {}, title, html(
    'span', {class: 'counts'},
    [number(total), ...facts, shown < total && `${number(total - shown)} not shown`].filter(Boolean).join(' · ')));
  setChildren(
    byId('mergers'),
    heading(`Mergers sent to ${name}`, merged.length, mergers, imperfect && `${number(imperfect)} imperfect`),
    mergers ? paged('cards', merged, mergerCard) : remark(`None at this step, with ${data.merging}.`),
    heading('Sent unmerged', unmerged.length, held - mergers),
    paged('cards plain', unmerged, filter => html('div', {class: 'card'}, filterLink(filter))));
}
