// Arranges fabrics that have only leaves: a torus as its grid, and a dragonfly as a circle of groups.

const STUB = 16;
const CAPTION = 20;

/**
 * Puts boxes round an ellipse, clockwise from its top.
 * @param {!Array<{x: number, y: number}>} boxes
 * @param {!Array<number>} middle
 * @param {!Array<number>} radii
 */
function encircle(boxes, [x, y], [across, down]) {
  boxes.forEach((box, index) => {
    const angle = (2 * Math.PI * (index + (boxes.length % 4 === 0 ? 0.5 : 0))) / boxes.length;
    box.x = x + across * Math.sin(angle);
    box.y = y - down * Math.cos(angle);
  });
}

/**
 * @param {number} count
 * @param {!Array<number>} size the room that each takes
 * @return {!Array<number>} the least radii at which so many do not overlap
 */
function radiiFor(count, size) {
  const chord = count < 2 ? Infinity : 2 * Math.sin(Math.PI / count);
  return size.map((side) => ((count > 4 ? 1.3 : 1) * side) / chord);
}

/**
 * @param {!Scene} scene of folded groups
 * @param {number} width
 */
function arrangeInCircle(scene, width) {
  const longest = d3.max(scene.boxes, (box) => box.length);
  const [across, down] = radiiFor(scene.boxes.length, [longest, BOX_HEIGHT + GAP]);
  scene.width = Math.max(width, 2 * across + longest + 2 * MARGIN);
  scene.height = Math.max(usualHeight(), 2 * down + 4 * MARGIN);
  const middle = [scene.width / 2, scene.height / 2];
  encircle(scene.boxes, middle, [middle[0] - longest / 2 - MARGIN, middle[1] - 2 * MARGIN]);
  scene.bundles.forEach((bundle) => (bundle.path = straight(bundle.from, bundle.to)));
}

/**
 * Each unfolded group gets a frame. The folded ones stand in a row above.
 * @param {!Scene} scene
 * @param {!Array<!Group>} unfolded
 * @param {number} width
 */
function arrangeMesh(scene, unfolded, width) {
  const grid = scene.shape.grid;
  const insides = unfolded.map((group) => group.members.map((node) => scene.boxOf.get(node)));
  if (unfolded.length > 1 && grid.size === 0) insides.forEach(shortenNames);
  const inside = new Set(insides.flat());
  inside.forEach((box) => (box.cellsPerRow = Math.max(4, Math.floor(box.length / CELL))));
  const size = [d3.max(inside, (box) => box.length), BOX_HEIGHT + d3.max(inside, cellsDepth)];
  const isAlone = unfolded.length === 1;
  const sizes = insides.map((boxes) =>
    grid.size > 0
      ? arrangeGrid(boxes, grid, size, isAlone)
      : arrangeRing(boxes, size, isAlone, width),
  );
  const frameSize = [0, 1].map((axis) => d3.max(sizes, (each) => each[axis]) + MARGIN);
  const folded = scene.boxes.filter((box) => !inside.has(box));
  const top =
    folded.length > 0 ? arrangeRow(folded, Math.max(width, frameSize[0]), MARGIN) + 40 : 0;
  const middles = unfolded.map(() => ({x: 0, y: 0}));
  const spread = grid.size > 0 ? tile : surround;
  [scene.width, scene.height] = spread(middles, frameSize, width);
  scene.height += top;
  unfolded.forEach((group, index) => {
    const [wide, high] = sizes[index];
    const [x, y] = [middles[index].x - wide / 2, top + middles[index].y - high / 2];
    scene.frames.push({group, x, y, width: wide, height: high});
    insides[index].forEach((box) => ([box.x, box.y] = [box.x + x, box.y + y]));
  });
  for (const bundle of scene.bundles) {
    const {from, to} = bundle;
    const isInGrid = grid.size > 0 && inside.has(from) && inside.has(to);
    bundle.path =
      from === to
        ? pathInRows(from, to)
        : isInGrid
          ? pathInGrid(from, to, grid)
          : straight(from, to);
  }
}

/** @param {!Array<!Box>} boxes whose frame shows what their names begin with */
function shortenNames(boxes) {
  const start = commonStart(boxes.map((box) => box.nodes[0]));
  boxes.forEach((box) => box.setLabel(box.title.slice(start.length)));
}

/**
 * @param {!Array<!Box>} boxes
 * @param {!Map<!FabricNode, !Array<number>>} grid
 * @param {!Array<number>} size of a box with its cells
 * @param {boolean} isAlone
 * @return {!Array<number>} the size of the frame
 */
function arrangeGrid(boxes, grid, [wide, high], isAlone) {
  const pitch = [wide, high].map((side) => side + (isAlone ? 44 : 26));
  for (const box of boxes) {
    const [column, row] = grid.get(box.nodes[0]);
    box.x = (column + 0.5) * pitch[0] + STUB / 2;
    box.y = (row + 0.5) * pitch[1] + CAPTION;
  }
  return [
    d3.max(boxes, (box) => box.x) + pitch[0] / 2 + STUB / 2,
    d3.max(boxes, (box) => box.y) + pitch[1] / 2 + STUB / 2,
  ];
}

/**
 * @param {!Array<!Box>} boxes
 * @param {!Array<number>} size of a box with its cells
 * @param {boolean} isAlone
 * @param {number} width
 * @return {!Array<number>} the size of the frame
 */
function arrangeRing(boxes, [wide, high], isAlone, width) {
  const [across, down] = radiiFor(boxes.length, [wide + 16, high + 14]);
  const radii = isAlone
    ? [Math.max(across, Math.min(260, (width - wide) / 2 - 2 * MARGIN)), Math.max(down, 150)]
    : [across, down];
  const frame = [2 * radii[0] + wide + GAP, 2 * radii[1] + high + CAPTION + GAP];
  encircle(boxes, [frame[0] / 2, radii[1] + CAPTION + BOX_HEIGHT / 2], radii);
  return frame;
}

/**
 * Puts frames in lines.
 * @param {!Array<{x: number, y: number}>} middles
 * @param {!Array<number>} size of each
 * @param {number} width
 * @return {!Array<number>} the size of them all
 */
function tile(middles, [wide, high], width) {
  const lines = Math.ceil(middles.length / Math.max(1, Math.floor(width / wide)));
  const perLine = Math.ceil(middles.length / lines);
  const whole = Math.max(width, wide);
  middles.forEach((middle, index) => {
    middle.x = whole / 2 + ((index % perLine) - (perLine - 1) / 2) * wide;
    middle.y = (Math.floor(index / perLine) + 0.5) * high;
  });
  return [whole, lines * high];
}

/**
 * Puts frames in a circle if that fits, and else in lines.
 * @param {!Array<{x: number, y: number}>} middles
 * @param {!Array<number>} size of each
 * @param {number} width
 * @return {!Array<number>} the size of them all
 */
function surround(middles, [wide, high], width) {
  const [across, down] = radiiFor(middles.length, [wide, high]);
  if (middles.length < 3 || 2 * across + wide > width) return tile(middles, [wide, high], width);
  encircle(
    middles,
    [width / 2, down + high / 2],
    [Math.min(1.6 * across, (width - wide) / 2), down],
  );
  return [width, 2 * down + high];
}

/**
 * @param {!Box} from
 * @param {!Box} to
 * @return {string} an SVG path
 */
function straight(from, to) {
  return `M${from.x},${from.y}L${to.x},${to.y}`;
}

/**
 * A cable that wraps round, or leaves its plane, is a stub at each end.
 * @param {!Box} from
 * @param {!Box} to
 * @param {!Map<!FabricNode, !Array<number>>} grid
 * @return {string} an SVG path
 */
function pathInGrid(from, to, grid) {
  const gaps = grid.get(to.nodes[0]).map((place, axis) => place - grid.get(from.nodes[0])[axis]);
  const axis = gaps.findIndex((gap) => gap !== 0);
  const isStep = Math.abs(gaps[axis]) === 1;
  if (gaps.filter(Boolean).length > 1 || (axis < 2 && isStep)) return straight(from, to);
  const forwards = Math.sign(gaps[axis]) * (isStep ? 1 : -1);
  /**
   * @param {!Box} box
   * @param {number} sign
   * @return {string}
   */
  const stub = (box, sign) => {
    const [right, down] = [box.length / 2, BOX_HEIGHT / 2];
    const tips = [
      [right + STUB, 0],
      [0, down + STUB + (sign > 0 ? cellsDepth(box) / 2 : 0)],
      [right + 9, (axis % 2 ? 1 : -1) * (down + 11 + 3 * (axis - 2))],
    ];
    const [x, y] = tips[Math.min(axis, 2)];
    return `M${box.x},${box.y}l${sign * x},${sign * y}`;
  };
  return stub(from, forwards) + stub(to, -forwards);
}
