// How the page words figures and names. Whatever came from the fabric is set with text(), never as markup.

const MOST_LISTED = 100;

/** Puts leaf2 before leaf10. */
const NATURAL = new Intl.Collator('en', {numeric: true});

/**
 * @param {number} number
 * @param {string} one
 * @param {string=} many
 * @return {string}
 */
function counted(number, one, many = `${one}s`) {
  return `${number.toLocaleString('en')} ${number === 1 ? one : many}`;
}

/**
 * @param {number} ns
 * @return {string} as the timeline and the charts give every time
 */
function clock(ns) {
  return `${(ns / 1e9).toFixed(6)} s`;
}

/**
 * @param {number} value
 * @param {string} unit
 * @return {string}
 */
function withUnit(value, unit) {
  return d3
    .format('.3~s')(value)
    .replace(/([^\d.]?)$/, ` $1${unit}`);
}

/**
 * @param {number} share
 * @return {string}
 */
function percent(share) {
  return share > 0 && share < 0.005 ? '<1%' : `${Math.round(100 * share)}%`;
}

/**
 * @param {?} parent a d3 selection
 * @param {string} text
 * @param {string} href
 * @return {?} the link
 */
function appendLink(parent, text, href) {
  return parent.append('a').attr('href', href).text(text);
}

/**
 * @param {?} parent
 * @param {string} colour
 * @param {string} text
 */
function appendSwatch(parent, colour, text) {
  parent.append('i').style('background', colour);
  parent.node().append(text);
}

/**
 * Lists the first of some items, and says how many are left.
 * @template T
 * @param {?} parent
 * @param {!Array<T>} items
 * @param {function(T): ?} append
 */
function appendSome(parent, items, append) {
  items.slice(0, MOST_LISTED).forEach(append);
  if (items.length > MOST_LISTED) {
    const left = (items.length - MOST_LISTED).toLocaleString('en');
    parent.append('p').attr('class', 'quiet').text(`and ${left} more`);
  }
}

/**
 * Shows some lines beside the pointer, or hides them if there are none.
 * @param {{clientX: number, clientY: number}} pointer
 * @param {!Array<string>} lines
 */
function showTip(pointer, lines) {
  const tip = d3.select('#tip').property('hidden', lines.length === 0);
  const {offsetWidth, offsetHeight} = tip.style('left', 0).text(lines.join('\n')).node();
  const left = Math.min(pointer.clientX + 14, window.innerWidth - offsetWidth - 4);
  tip.style('left', `${Math.max(0, left)}px`);
  tip.style('top', `${Math.max(0, pointer.clientY - offsetHeight - 8)}px`);
}

/** Takes the tip off the page. */
function hideTip() {
  d3.select('#tip').property('hidden', true);
}
