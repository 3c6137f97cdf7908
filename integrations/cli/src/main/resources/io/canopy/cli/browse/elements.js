// The pieces that the views share. Users' text only ever becomes a text node.

const byId = id => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  return setChildren(node, children);
}

/** Children may be nested in arrays. Those that are false, null, 0 or empty are skipped. */
function setChildren(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

const number = new Intl.NumberFormat('en').format;

const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;

const remark = (...children) => html('p', {class: 'remark'}, children);

/** Cuts the end off a text, and with it any part of a number, which would mislead. */
function shorten(text, most) {
  const characters = [...text.slice(0, 2 * most + 2)];
  if (characters.length <= most) return text;
  const kept = characters.slice(0, most - 1).join('');
  return (/[\d.e+-]/i.test(characters[most - 1]) ? kept.replace(/-?\d[\d.]*(e[+-]?\d*)?$/i, '') : kept) + '…';
}

/** Leaves out the middle of a long name, since names often differ only at their ends. */
function shortName(name, most) {
  const characters = [...name];
  const start = Math.floor(most / 3);
  return characters.length <= most ? name
    : [...characters.slice(0, start), '…', ...characters.slice(start + 1 - most)].join('');
}

/** Leaves out the middle of a long selector, between words. */
function abridge(text) {
  if (text.length <= 160) return text;
  const start = shorten(text, 92).slice(0, -1).replace(/ \S{0,30}$/, '');
  const end = [...text.slice(-100)].slice(-50).join('').replace(/^\S{0,30} /, '');
  return `${start} … ${end}`;
}

const share = (part, whole) => `${Number((100 * part / whole).toFixed(1))}%`;

const matchesInWords = matches =>
  `${number(matches)} of ${count(data.events, 'event')} (${share(matches, data.events)})`;

function falsePositivesInWords({filter, falsePositives}) {
  const rate = falsePositives ? ` (${share(falsePositives, data.filters[filter].matches)})` : '';
  return count(falsePositives, 'false positive') + rate;
}

const badge = ({perfect}) => html(
  'span', {class: `badge ${perfect ? 'perfect' : 'imperfect'}`}, perfect ? '= perfect' : '≈ imperfect');

function link(selection, name, text, aside) {
  return html(
    'button',
    {class: 'link', 'data-filter': keyOf(selection), click: () => select(selection)},
    html('span', {class: 'name'}, name),
    aside && html('span', {class: 'aside'}, aside),
    html('code', {}, abridge(text)));
}

const mergerLink = (filter, name) => link({filter, isMerger: true}, name, data.filters[filter].text);

function filterLink(filter, aside) {
  const {text, matches} = data.filters[filter];
  return link({filter}, nameOf(filter), text, aside ?? (data.events && count(matches, 'event')));
}

/** Returns a list of the start of a listing, which says how many more there are. */
function list([first, total], entry = item => filterLink(item)) {
  return html(
    'ul', {class: 'links'},
    first.map(item => html('li', {}, entry(item))),
    total > first.length && html('li', {class: 'remark'}, `and ${number(total - first.length)} more`));
}

const titled = (title, listing, entry) =>
  listing[1] > 0 && [html('h3', {}, `${title} (${number(listing[1])})`), list(listing, entry)];

const firstOf = (items, most) => [items.slice(0, most), items.length];
