// Draws a structure with Cytoscape, in a panel that the keyboard can walk through.

function graphStyle() {
  const colour = name => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
  const rules = {
    'node': {
      'shape': 'round-rectangle', 'corner-radius': 6, 'width': 'data(width)', 'height': 'data(height)',
      'background-color': colour('surface'), 'border-color': colour('edge'), 'border-width': 1,
      'label': 'data(label)', 'color': colour('ink'), 'font-family': FONT.family, 'font-size': FONT.size,
      'line-height': FONT.line / FONT.size, 'text-wrap': 'wrap', 'text-valign': 'center',
      'text-justification': 'left', 'overlay-opacity': 0,
    },
    'node.root': {'background-color': colour('root'), 'border-color': colour('accent'), 'border-width': 2},
    'node.fresh': {'border-style': 'dashed', 'border-width': 2, 'border-color': colour('ink')},
    'node.chosen': {'outline-width': 3, 'outline-offset': 2, 'outline-color': colour('chosen')},
    'edge': {
      'width': 1.2, 'curve-style': 'straight', 'line-color': colour('edge'),
      'source-endpoint': '50% 0', 'target-endpoint': '-50% 0', 'events': 'no',
      'target-arrow-shape': 'triangle', 'target-arrow-color': colour('edge'), 'arrow-scale': 0.8,
    },
    'edge.chosen': {'width': 2.5, 'line-color': colour('chosen'), 'target-arrow-color': colour('chosen')},
    '.dimmed': {'opacity': 0.4},
  };
  return Object.entries(rules).map(([selector, style]) => ({selector, style}));
}

class GraphPanel {
  constructor(key) {
    this.key = key;
    this.counts = html('span', {class: 'counts'});
    this.message = html('p', {class: 'empty'});
    this.absence = html('p', {class: 'absence', hidden: ''});
    this.canvas = html('div', {
      class: 'canvas', tabindex: 0, role: 'application', keydown: event => this.press(event),
      'aria-label': `${STRUCTURES[key]}. The arrow keys select a filter, and plus and minus zoom.`,
    });
    this.element = html(
      'section', {class: 'panel', id: key}, html('h2', {}, STRUCTURES[key], this.counts), this.canvas, this.message,
      this.absence);
    byId('graphs').append(this.element);
    this.cy = cytoscape({
      container: this.canvas, style: graphStyle(), minZoom: 0.03, maxZoom: 3,
      autoungrabify: true, autounselectify: true, boxSelectionEnabled: false,
    });
    this.cy.on('tap', ({target}) => this.choose(target === this.cy ? undefined : target.data('filter')));
    this.cy.on('mouseover', 'node', ({target}) => this.hover(target.data('filter')));
    this.cy.on('mouseout', 'node', () => this.hover());
  }

  hover(filter) {
    this.canvas.title = filter === undefined ? '' : shorten(data.filters[filter].text, 500);
    this.canvas.classList.toggle('pointing', filter !== undefined);
  }

  choose(filter) {
    show({selection: filter === undefined ? {} : {filter, structure: this.key}});
  }

  draw() {
    const structure = structureNow(this.key);
    const rows = structure?.rows ?? new Map();
    const {clientWidth, clientHeight} = this.canvas;
    const scene = [state.step, state.query, state.withText, state.more, clientWidth, clientHeight].join();
    const lacksPins = pinned(rows, childrenIn(rows)).some(filter => !this.cy.hasElementWithId(`${filter}`));
    if (scene !== this.scene || lacksPins) {
      this.scene = scene;
      this.replace(arrange(rows, clientWidth, clientHeight));
    }
    const drawn = this.cy.nodes().length;
    this.hasMore = drawn < rows.size;
    this.message.textContent = drawn ? '' : structure ? 'No filters at this step.' : 'Left out: it took too long.';
    const nodes = all => drawn < all ? `${number(drawn)} of ${count(all, 'node')} drawn` : count(all, 'node');
    this.counts.textContent = structure ? `${nodes(structure.nodes)} · ${count(structure.roots, 'root')}` : '';
    const filter = chosenNode();
    this.absence.hidden = state.view !== 'ALL' || !drawn || filter === undefined || rows.has(filter);
    if (!this.absence.hidden) {
      this.absence.textContent = `${shortName(nameOf(filter), 24)}: ${whyAbsent(filter, this.key, structure)}`;
    }
    this.mark();
  }

  replace({nodes, edges}) {
    const {adds, start, end} = changeNow();
    const isFresh = filter => adds && end - start === 1 && linesNow(filter).some(line => line.position === start);
    this.cy.elements().remove();
    this.cy.add(nodes.map(({row: {filter, isRoot}, label, width, height, x, y}) => ({
      data: {id: `${filter}`, filter, label, width, height},
      position: {x, y},
      classes: [isRoot && 'root', isFresh(filter) && 'fresh', state.query && !isFound(filter) && 'dimmed'].filter(Boolean),
    })));
    this.cy.add(edges.map(([from, to]) => ({data: {source: `${from}`, target: `${to}`}})));
    this.fit();
  }

  mark() {
    const chosen = this.cy.getElementById(`${chosenNode()}`);
    this.cy.elements('.chosen').removeClass('chosen');
    if (chosen.empty()) return;
    chosen.union(chosen.connectedEdges()).addClass('chosen');
    const {x, y} = chosen.position();
    const seen = this.cy.extent();
    if (x < seen.x1 || x > seen.x2 || y < seen.y1 || y > seen.y2) this.cy.center(chosen);
  }

  fit() {
    this.cy.resize().fit(MARGIN);
    this.cy.zoom(Math.min(this.cy.zoom(), LARGEST_ZOOM));
    this.cy.center();
  }

  zoom(factor) {
    const renderedPosition = {x: this.cy.width() / 2, y: this.cy.height() / 2};
    this.cy.zoom({level: this.cy.zoom() * factor, renderedPosition});
  }

  /** Up and down go through all the nodes in turn, and left and right follow an edge. */
  press(event) {
    const nodes = this.cy.nodes().toArray();
    const at = nodes.findIndex(node => node.hasClass('chosen'));
    // Choosing a node may redraw the graph, so the order is not that of the drawing.
    const walk = by => {
      const all = inReadingOrder(structureNow(this.key)?.rows ?? new Map());
      const from = all.indexOf(chosenNode());
      this.choose(all.at(from < 0 ? Math.min(by, 0) : (from + by) % all.length));
    };
    const go = node => node && this.choose(node.data('filter'));
    const action = {
      'ArrowDown': () => walk(1),
      'ArrowUp': () => walk(-1),
      'ArrowLeft': () => go(at < 0 ? nodes[0] : nodes[at].incomers('node')[0]),
      'ArrowRight': () => go(at < 0 ? nodes[0] : nodes[at].outgoers('node')[0]),
      '+': () => this.zoom(1.25),
      '-': () => this.zoom(0.8),
      '0': () => this.fit(),
    }[event.key];
    if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      action();
    }
  }
}
