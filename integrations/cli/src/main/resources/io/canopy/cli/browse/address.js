// Keeps the reader's place in the address, for the browser's Back and for links.

/** Browsers refuse more than a few changes of the address a second. */
const ADDRESS_PAUSE = 150;

let addressTimer = null;

function writeAddress() {
  const {view, step, neighbour, query, selection} = state;
  const chosen = selection.line ? `l${selection.line.position}` : keyOf(selection);
  const hash = `#${new URLSearchParams({view, step, neighbour, ...chosen && {chosen}, ...query && {query}})}`;
  if (addressTimer !== null || hash === location.hash) return;
  history.replaceState(null, '', hash);
  addressTimer = setTimeout(() => {
    addressTimer = null;
    writeAddress();
  }, ADDRESS_PAUSE);
}

/** Returns the place in the address, less whatever this page does not have. */
function readAddress(views) {
  const given = new URLSearchParams(location.hash.slice(1));
  const below = (text, end) => /^\d+$/.test(text) && Number(text) < end ? Number(text) : undefined;
  const [, kind, digits] = given.get('chosen')?.match(/^([flm])(\d+)$/) ?? [];
  const line = kind === 'l' && data.subscriptions.find(({position, text}) => text && position === Number(digits));
  const filter = kind === 'l' ? undefined : below(digits, data.filters.length);
  return {
    view: Object.hasOwn(views, given.get('view')) ? given.get('view') : state.view,
    step: below(given.get('step'), LAST_STEP + 1) ?? state.step,
    neighbour: below(given.get('neighbour'), data.neighbours.length) ?? 0,
    selection: line ? {line} : filter === undefined ? {} : {filter, isMerger: kind === 'm'},
    query: given.get('query') ?? '',
    closeUp: null,
  };
}
