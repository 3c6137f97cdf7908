// The current step: what it adds or deletes, and the Update that the table returned for it.

function caption() {
  const {adds, start, end} = changeNow();
  const present = adds ? end : data.total - end;
  const line = end - start === 1 && data.subscriptions.find(({position}) => position === start);
  const what = line ? shortName(line.name, 36) : count(end - start, 'filter');
  return {
    change: end === start ? 'Start' : `${adds ? 'Added' : 'Deleted'} ${what}`,
    table: `${number(present)} of ${count(data.total, 'filter')} in the table`,
  };
}

function drawUpdate() {
  const {change, table} = caption();
  setChildren(byId('caption'), html('b', {}, change), html('span', {}, table));
  byId('step').setAttribute('aria-valuetext', `${change}, ${table}`);

  const groups = new Map();
  for (const {name, rows, ...frame} of neighboursNow()) {
    const selections = ([first, total], known) =>
      [first.map(filter => ({filter, isMerger: Boolean(known.get(filter)?.merger)})), total];
    const [added, removed] = [selections(frame.added, rows), selections(frame.removed, rows.dropped)];
    if (added[1] + removed[1] === 0) continue;
    // Listings that are cut short may differ in the rest.
    const isCut = [added, removed].some(([first, total]) => first.length < total);
    const key = JSON.stringify([added, removed, isCut && name]);
    groups.set(key, {added, removed, names: [...groups.get(key)?.names ?? [], name]});
  }
  const entry = (sign, kind) => ({filter, isMerger}) => link(
    {filter, isMerger}, [html('b', {class: kind}, sign), isMerger ? MERGER : nameOf(filter)], data.filters[filter].text);
  setChildren(
    byId('update'),
    html('h2', {}, 'Update', html('span', {class: 'counts'}, `step ${number(state.step)} of ${number(LAST_STEP)}`)),
    groups.size === 0 && remark('Empty: no neighbour is told anything.'),
    [...groups.values()].map(({names, added, removed}) => [
      html('h3', {}, `To ${names.join(', ')}`, html(
        'span', {class: 'counts'}, `${number(added[1])} added, ${number(removed[1])} removed`)),
      list(added, entry('+', 'added')),
      list(removed, entry('−', 'removed')),
    ]));
}
