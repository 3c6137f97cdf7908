// The side panel: the search results, and all that is known of the selection.

const MOST_LINKS = 50;
const MOST_PARTS = 200;

const facts = entries => html(
  'dl', {}, entries.filter(Boolean).map(([term, value]) => [html('dt', {}, term), html('dd', {}, value)]));

const inWords = ([first, total]) =>
  first.join(', ') + (total > first.length ? ` and ${number(total - first.length)} more` : '') || 'none';

function lineLink(line) {
  const selection = line.text ? {line} : {filter: line.conjunctions[0]};
  return link(selection, line.name, textOf(line), !isSubscribed(line) && 'not at this step');
}

/** Returns the structure that the panel speaks of. */
const structureInView = () => state.view in STRUCTURES ? state.view : state.selection.structure ?? 'FOREST';

function drawResults() {
  byId('results').hidden = !state.query;
  if (!state.query) return;
  const lines = data.subscriptions.filter(isLineFound);
  const exactness = line => [line.name, line.written, textOf(line)].includes(state.query)
    + spellings.get(line).includes(plainQuery());
  lines.sort((a, b) => exactness(b) - exactness(a));
  const mergers = new Set(neighboursNow().flatMap(({rows}) =>
    [...rows.values()].filter(row => row.merger && plainTexts[row.filter].includes(plainQuery())).map(row => row.filter)));
  const found = [count(lines.length, 'filter'), mergers.size && count(mergers.size, 'merger')].filter(Boolean);
  setChildren(
    byId('results'),
    html('h2', {role: 'status'}, `${found.join(' and ')} found`),
    !data.whole && remark(`Only the ${number(data.subscriptions.length)} filters in this page are searched.`),
    list(firstOf(lines, MOST_LINKS), lineLink),
    list(firstOf([...mergers], MOST_LINKS), filter => mergerLink(filter, MERGER)));
}

function rootSet() {
  const structure = structureNow(structureInView());
  const roots = structure ? rootsIn(structure.rows) : [];
  return [
    html('h2', {}, 'Root set', html('span', {class: 'counts'}, structure && number(structure.roots))),
    remark('No other filter covers these. Select any filter to see why a neighbour holds it, or does not.'),
    list([roots.slice(0, MOST_LINKS).map(row => row.filter), structure?.roots ?? 0]),
  ];
}

function lineDetails(line) {
  return [
    html('h2', {}, line.name),
    html('code', {class: 'text'}, line.text),
    facts([['Subscriber', line.from], data.events && ['Matches', matchesInWords(line.matches)]]),
    line.conjunctions.length ? titled('Enters the table as', firstOf(line.conjunctions, MOST_LINKS))
      : remark('No event can match it, so it is in no structure and is sent to nobody.'),
  ];
}

function whyAbsent(filter, key, structure) {
  if (!structure) return 'This structure was left out.';
  if (!linesNow(filter).length) return 'Nobody subscribes to it at this step.';
  if (structure.rows.size < structure.nodes) return 'It is not among the nodes that the page has for this step.';
  return `The ${STRUCTURES[key].toLowerCase()} leaves it out, because another filter of its interface covers it.`;
}

/** Says how a neighbour hears of a filter, as far as the page has recorded it. */
function fateAt(neighbour, filter, node, index) {
  const holder = holdersAt(index).get(filter);
  const merger = holder?.merger;
  const isOwed = linesNow(filter).some(line => line.from !== neighbour.name);
  if (merger && isOwed) {
    const role = merger.components[0].includes(filter) ? 'in a merger' : 'under a merger';
    return mergerLink(merger.filter, [`${role} `, badge(merger)]);
  }
  if (holder && !merger) {
    return holder.filter === filter ? 'holds it'
      : link({filter: holder.filter}, `not sent: covered by ${nameOf(holder.filter)}`, data.filters[holder.filter].text);
  }
  if (node?.forwards.includes(index)) return neighbour.mergers ? 'holds it, or a merger of it' : 'holds it';
  if (!node) return null;
  const [subscribers, total] = node.subscribers;
  return total === 1 && subscribers[0] === neighbour.name ? 'not sent: it came from there' : 'not sent: covered';
}

function relatives(title, [first, total], edges) {
  const present = first.filter(other => linesNow(other).length);
  const all = [...new Set([...edges, ...present])];
  const unlisted = total - first.length;
  return [
    html('h3', {}, title),
    all.length || unlisted
      ? list(firstOf(all, MOST_LINKS), other => filterLink(other, edges.includes(other) ? 'edge' : ''))
      : data.whole && remark('Nothing.'),
    !data.whole && remark('Filters that the page leaves out are not listed.'),
    unlisted > 0 && remark(`Over all steps there are ${number(total)}, of which the page lists ${first.length}.`),
  ];
}

function mergerDetails(filter) {
  const holders = new Map();
  for (const {name, rows} of neighboursNow()) {
    const merger = rows.get(filter)?.merger;
    if (merger) holders.set(merger, [...holders.get(merger) ?? [], name]);
  }
  const {text, matches} = data.filters[filter];
  return [
    html('h2', {}, MERGER),
    html('code', {class: 'text'}, text),
    data.events && facts([['Matches', matchesInWords(matches)]]),
    !holders.size && remark(`It is not among the mergers ${data.whole ? 'of' : 'that the page has for'} this step.`),
    [...holders].map(([merger, names]) => [
      facts([
        ['Merger', badge(merger)],
        ['Sent to', names.join(', ')],
        data.events && ['Unwanted', falsePositivesInWords(merger)],
      ]),
      mergerParts(merger, MOST_PARTS),
    ]),
  ];
}

function filterDetails(filter) {
  const {text, matches, above, below} = data.filters[filter];
  const key = structureInView();
  const structure = structureNow(key);
  const node = structure?.rows.get(filter);
  // The plain forest leaves no filter out, so it knows every subscriber.
  const inForest = structureNow('FOREST').rows.get(filter);
  const sets = node ?? inForest;
  const lines = linesNow(filter);
  const heading = [
    html('h2', {}, nameOf(filter), node?.isRoot && html('span', {class: 'badge root'}, '▲ root')),
    html('code', {class: 'text'}, text),
    facts([
      sets && ['Subscribers', inWords(sets.subscribers)],
      sets && ['Forwards', sets.forwards.map(index => data.neighbours[index].name).join(', ') || 'none'],
      data.events && ['Matches', matchesInWords(matches)],
    ]),
  ];
  const successors = [...structure?.rows.values() ?? []].filter(row => row.predecessors.includes(filter));
  const fates = neighboursNow().map((each, index) => [each.name, fateAt(each, filter, inForest ?? node, index)])
    .filter(([, fate]) => fate);
  return [
    heading,
    !node && remark(whyAbsent(filter, key, structure)),
    fates.length && [html('h3', {}, 'At the neighbours'), facts(fates)],
    node?.isRoot ? [html('h3', {}, 'Covered by'), remark('Nothing.')]
      : relatives('Covered by', above, node?.predecessors ?? []),
    relatives('Covers', below, successors.map(row => row.filter)),
    (lines.length > 1 || lines[0]?.text) && titled('Asked for by', firstOf(lines, MOST_LINKS), lineLink),
  ];
}

function drawDetails() {
  const {filter, isMerger, line} = state.selection;
  const describe = isMerger || linesByFilter[filter]?.length === 0 ? mergerDetails : filterDetails;
  setChildren(byId('details'), line ? lineDetails(line) : filter === undefined ? rootSet() : describe(filter));
}
