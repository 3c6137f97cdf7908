// Turns what the reader does into a new state, and draws it.

const VIEWS = {
  POSET: 'Poset',
  FOREST: 'Forest',
  BALANCED_FOREST: 'Balanced',
  NON_REDUNDANT_FOREST: 'Non-redundant',
  ALL: 'Side by side',
  MERGERS: 'Mergers',
  ...data.plane && {BOXES: 'Boxes'},
};

/** Each doubles the nodes that are drawn, and dagre takes seconds for a thousand. */
const MOST_MORE = 3;

const panels = Object.keys(STRUCTURES).map(key => new GraphPanel(key));
const visiblePanels = () => panels.filter(panel => !panel.element.hidden);

/** Changes the state. A new selection alone leaves the lists, and the focus in them, in place. */
function show(change) {
  Object.assign(state, change);
  const isGraph = state.view === 'ALL' || state.view in STRUCTURES;
  if (Object.keys(change).join() !== 'selection') {
    const visible = {
      'graphs': isGraph, 'graph-tools': isGraph, 'graph-legend': isGraph, 'neighbours': !isGraph,
      'mergers': state.view === 'MERGERS', 'boxes': state.view === 'BOXES', 'box-legend': state.view === 'BOXES',
    };
    Object.entries(visible).forEach(([id, isVisible]) => byId(id).hidden = !isVisible);
    panels.forEach(panel => panel.element.hidden = state.view !== 'ALL' && state.view !== panel.key);
    byId('graphs').classList.toggle('all', state.view === 'ALL');
    byId('step').value = state.step;
    if (byId('search').value.trim() !== state.query) byId('search').value = state.query;
    document.querySelector(`#views [value=${state.view}]`).checked = true;
    document.querySelector(`#neighbours [value="${state.neighbour}"]`).checked = true;
    neighboursNow().forEach(({held}, i) => byId(`held-${i}`).textContent = `holds ${number(held)}`);
    if (visible.mergers) drawMergers();
    if (visible.boxes) drawBoxes();
    drawResults();
    drawUpdate();
  }
  visiblePanels().forEach(panel => panel.draw());
  const canDrawMore = state.more < MOST_MORE && visiblePanels().some(panel => panel.hasMore);
  byId('draw-more').textContent = state.more && !canDrawMore ? 'Draw fewer' : 'Draw more';
  byId('draw-more').disabled = !state.more && !canDrawMore;
  byId('draw-more').onclick = () => show({more: canDrawMore ? state.more + 1 : 0});
  if (state.view === 'BOXES') byId('close-up').disabled = state.closeUp === null && !hasBox(state.selection);
  drawDetails();
  document.querySelectorAll('[data-filter]').forEach(element =>
    element.classList.toggle('chosen', element.dataset.filter === (keyOf(state.selection) || null)));
  writeAddress();
}

/** Follows a link. One in the details is replaced, so the focus stays with the panel. */
function select(selection) {
  const wasInDetails = byId('details').contains(document.activeElement);
  show({selection: {...selection, structure: state.selection.structure}});
  if (state.closeUp !== null) state.closeUp = hasBox(selection) ? selection.filter : null;
  if (state.view === 'BOXES') {
    drawBoxes();
    show({selection: state.selection});
  }
  byId('details').scrollTop = 0;
  // On a narrow screen the details lie below the drawing.
  if (keyOf(selection) || selection.line) byId('details').scrollIntoView({block: 'nearest'});
  if (wasInDetails) byId('details').focus();
}

function choices(id, property, entries) {
  setChildren(byId(id), entries.map(([value, ...label]) => html(
    'label', {},
    html('input', {type: 'radio', name: id, value, autocomplete: 'off', change: () => show({[property]: value})}),
    html('span', {}, label))));
}

const goTo = step => show({step: Math.min(Math.max(step, 0), LAST_STEP)});

document.title = `${data.title} · Canopy`;
byId('title').textContent = data.title;
byId('summary').textContent = [
  count(data.total, 'filter'), count(data.neighbours.length, 'neighbour'), data.merging,
  data.events && count(data.events, 'sample event'),
].filter(Boolean).join(' · ');
byId('notes').textContent = data.notes.join(' ');
byId('notes').hidden = !data.notes.length;
byId('step').max = LAST_STEP;
choices('views', 'view', Object.entries(VIEWS));
choices('neighbours', 'neighbour', data.neighbours.map(({name}, i) =>
  [i, shortName(name, 24), html('small', {id: `held-${i}`})]));

byId('step').oninput = ({target}) => goTo(target.valueAsNumber);
byId('back').onclick = () => goTo(state.step - 1);
byId('forward').onclick = () => goTo(state.step + 1);
byId('search').oninput = ({target}) => show({query: target.value.trim(), closeUp: null});
byId('search').onkeydown = ({key}) => key !== 'Enter' || byId('results').querySelector('.link')?.click();
byId('with-text').onchange = ({target}) => show({withText: target.checked});
byId('zoom-in').onclick = () => visiblePanels().forEach(panel => panel.zoom(1.25));
byId('zoom-out').onclick = () => visiblePanels().forEach(panel => panel.zoom(0.8));
byId('zoom-fit').onclick = () => visiblePanels().forEach(panel => panel.fit());
byId('show-licences').onclick = () => byId('licences').showModal();
document.addEventListener('keydown', event => {
  if (event.target === byId('search') || byId('licences').open) return;
  if (event.key === 'Escape') select({});
  if (event.key === '/') {
    event.preventDefault();
    byId('search').focus();
  }
});
window.addEventListener('resize', () => show({}));
window.addEventListener('hashchange', () => show(readAddress(VIEWS)));
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () =>
  panels.forEach(panel => panel.cy.style(graphStyle())));

show(readAddress(VIEWS));
