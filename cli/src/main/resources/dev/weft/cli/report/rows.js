// Arranges a tree: a row for each tier, in which every box has room for its name.

const MARGIN = 14;
const GAP = 3;
const CELL = 9;
const LEAST_RISE = 70;
const LONGEST_CELL_ROW = 12;

/** @return {number} what the drawing should take, if its contents need no more */
function usualHeight() {
  return Math.max(340, Math.min(560, 0.56 * window.innerHeight));
}

/**
 * Lays out one row from the top down, in several lines if it must.
 * @param {!Array<!Box>} row
 * @param {number} width
 * @param {number} top
 * @return {number} its bottom
 */
function arrangeRow(row, width, top) {
  const room = width - 2 * MARGIN;
  const longest = d3.max(row, (box) => box.length);
  const flatPerLine = Math.max(1, Math.floor(room / (longest + GAP)));
  const uprightPerLine = Math.floor(room / (BOX_HEIGHT + 1));
  // Lines would pass behind the boxes of a second line, so names rather stand upright.
  const isUpright = row.length > flatPerLine;
  const lines = Math.ceil(row.length / (isUpright ? uprightPerLine : flatPerLine));
  const perLine = Math.ceil(row.length / lines);
  let bottom = top;
  for (const start of d3.range(0, row.length, perLine)) {
    const line = row.slice(start, start + perLine);
    const pitch = room / line.length;
    const height = isUpright ? longest : BOX_HEIGHT;
    const y = bottom + (start > 0 ? 26 : 0);
    line.forEach((box, index) => {
      box.isUpright = isUpright;
      box.length = isUpright ? longest : box.length;
      box.x = MARGIN + (index + 0.5) * pitch;
      box.y = y + height / 2;
      box.cellsPerRow = Math.max(1, Math.min(LONGEST_CELL_ROW, Math.floor(pitch / CELL - 0.3)));
    });
    bottom = y + height + d3.max(line, cellsDepth);
  }
  return bottom;
}

/**
 * @param {!Box} box
 * @return {number}
 */
function cellsDepth(box) {
  return box.cells.length === 0 ? 0 : GAP + CELL * Math.ceil(box.cells.length / box.cellsPerRow);
}

/**
 * @param {!Scene} scene
 * @param {number} width
 */
function arrangeInRows(scene, width) {
  const rows = d3
    .groups(scene.boxes, (box) => box.tier)
    .sort(([one], [other]) => other - one)
    .map(([, row]) => row);
  const heights = rows.map((row) => arrangeRow(row, width, 0));
  const hasArcs = scene.bundles.some(
    ({from, to}) => rows[0].includes(from) && rows[0].includes(to),
  );
  const head = hasArcs ? 50 : MARGIN;
  const spare = usualHeight() - d3.sum(heights) - head - MARGIN;
  const rise = Math.max(LEAST_RISE, spare / Math.max(1, rows.length - 1));
  let bottom = head + (rows.length === 1 ? Math.max(0, spare / 2) : 0) - rise;
  rows.forEach((row) => (bottom = arrangeRow(row, width, bottom + rise)));
  scene.width = width;
  scene.height = Math.max(usualHeight(), bottom + MARGIN);
  scene.bundles.forEach((bundle) => (bundle.path = pathInRows(bundle.from, bundle.to)));
}

/**
 * @param {!Box} from
 * @param {!Box} to
 * @return {string} an SVG path
 */
function pathInRows(from, to) {
  const [upper, lower] = from.y <= to.y ? [from, to] : [to, from];
  const top = lower.y - lower.height() / 2;
  if (from === to) return `M${from.x - 6},${top}c-16,-36 28,-36 12,0`;
  if (from.y === to.y) {
    const rise = Math.min(70, Math.abs(to.x - from.x) / 3);
    return `M${from.x},${top}Q${(from.x + to.x) / 2},${top - rise} ${to.x},${top}`;
  }
  return `M${upper.x},${upper.y + upper.height() / 2}L${lower.x},${top}`;
}
