// Draws a scene, and lets the reader zoom it and point at its parts.

const MOST_ZOOM = 12;

class Drawing {
  /** @param {!Address} address */
  constructor(address) {
    /** @private @const */ this.address_ = address;
    /** @private @const {?} */ this.svg_ = d3.select('#drawing');
    /** @private @const {?} */ this.lens_ = this.svg_.append('g');
    /** @private @const {?} */ this.zoom_ = d3.zoom().scaleExtent([1, MOST_ZOOM]);
    /** @private {!Array<number>} */ this.size_ = [1, 1];
    this.zoom_
      .filter((event) => isZoomGesture(event, d3.zoomTransform(this.svg_.node()).k > 1))
      .on('zoom', ({transform}) => {
        this.lens_.attr('transform', transform);
        this.svg_.classed('zoomed', transform.k > 1);
      })
      .on('end', ({transform: {k, x, y}}) => {
        // As shares of the drawing, so that the link suits another screen too.
        const view = [k, x / this.size_[0], y / this.size_[1]].map((each) => +each.toFixed(4));
        address.note('zoom', k > 1 ? view.join() : null);
      });
    this.svg_.call(this.zoom_).on('keydown', (event) => this.obey_(event));
    d3.select('#closer').on('click', () => this.svg_.call(this.zoom_.scaleBy, 1.5));
    d3.select('#further').on('click', () => this.svg_.call(this.zoom_.scaleBy, 1 / 1.5));
  }

  /** @return {number} */
  width() {
    return widthOf(this.svg_);
  }

  /**
   * @param {!Scene} scene
   * @param {!Colouring} colouring
   * @param {!Array<!Part>} chosen
   * @param {boolean} hadLoad
   */
  show(scene, colouring, chosen, hadLoad) {
    const scale = Math.min(1, this.width() / scene.width);
    this.size_ = [this.width(), scale * scene.height];
    this.svg_.attr('height', this.size_[1]);
    const root = this.lens_.text('').append('g').attr('transform', `scale(${scale})`);
    const cables = new Set(chosen.map((part) => part.cabled()?.cable));
    drawFrames(root.append('g'), scene);
    drawWires(root.append('g'), scene, colouring, cables, hadLoad);
    drawBoxes(root.append('g'), scene, new Set(chosen.map((part) => part.node)));
    drawCells(root.append('g'), scene, colouring, hadLoad);
    const [k = 1, x = 0, y = 0] = this.address_.numbers('zoom');
    const bounds = [[0, 0], this.size_];
    const view = d3.zoomIdentity.translate(x * this.size_[0], y * this.size_[1]);
    this.zoom_.extent(bounds).translateExtent(bounds);
    const wanted = view.scale(Math.max(1, Math.min(MOST_ZOOM, k)));
    this.svg_.call(this.zoom_.transform, this.zoom_.constrain()(wanted, bounds, bounds));
  }

  /**
   * @private
   * @param {?} event of a key
   */
  obey_(event) {
    const step = 60 / d3.zoomTransform(this.svg_.node()).k;
    const [action, ...values] =
      new Map([
        ['+', [this.zoom_.scaleBy, 1.5]],
        ['-', [this.zoom_.scaleBy, 1 / 1.5]],
        ['ArrowLeft', [this.zoom_.translateBy, step, 0]],
        ['ArrowRight', [this.zoom_.translateBy, -step, 0]],
        ['ArrowUp', [this.zoom_.translateBy, 0, step]],
        ['ArrowDown', [this.zoom_.translateBy, 0, -step]],
      ]).get(event.key) || [];
    if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      this.svg_.call(action, ...values);
    }
  }
}

/**
 * The wheel and one finger scroll the page, until the reader has zoomed in.
 * @param {?} event
 * @param {boolean} isZoomed
 * @return {boolean}
 */
function isZoomGesture(event, isZoomed) {
  if (event.type === 'wheel') return isZoomed || event.ctrlKey;
  return event.touches ? isZoomed || event.touches.length > 1 : !event.button;
}

/**
 * @param {?} selection
 * @param {function(?): !Array<string>} linesOf
 */
function explain(selection, linesOf) {
  selection.on('pointermove', (event, each) => showTip(event, linesOf(each)));
  selection.on('pointerleave', hideTip);
}

/**
 * @param {?} layer a d3 selection
 * @param {!Scene} scene
 */
function drawFrames(layer, scene) {
  const frames = layer
    .selectAll('a')
    .data(scene.frames.filter((frame) => frame.group.name))
    .join('a')
    .attr('class', 'frame')
    .attr('href', (frame) => frame.group.href())
    .attr('transform', (frame) => `translate(${frame.x} ${frame.y})`);
  frames
    .append('rect')
    .attr('rx', 8)
    .attr('width', (frame) => frame.width)
    .attr('height', (frame) => frame.height);
  frames
    .append('text')
    .attr('x', (frame) => frame.width / 2)
    .attr('y', 9)
    .text((frame) => frame.group.name);
}

/**
 * @param {?} layer
 * @param {!Scene} scene
 * @param {!Colouring} colouring
 * @param {!Set<!Cable|undefined>} chosen
 * @param {boolean} hadLoad
 */
function drawWires(layer, scene, colouring, chosen, hadLoad) {
  const wires = scene.bundles.map((bundle) => {
    const own = bundle.cables.filter((cable) => chosen.has(cable));
    const worst = worstOf(own.length > 0 ? own : bundle.cables, colouring);
    return {bundle, worst, isChosen: own.length > 0, kind: colouring.classOf(worst.cable)};
  });
  const counts = d3.rollup(
    wires,
    (same) => same.length,
    (wire) => wire.kind,
  );
  // What is rare must show through hundreds of other lines.
  const isRare = (/** ? */ wire) => wire.isChosen || (wire.kind > 0 && counts.get(wire.kind) <= 60);
  const faint = Math.min(0.9, Math.max(0.2, 9 / Math.sqrt(wires.length)));
  const links = layer
    .selectAll('a')
    .data(d3.sort(wires, (wire) => 100 * wire.isChosen + wire.kind))
    .join('a')
    .attr('class', (wire) => (wire.isChosen ? 'wire chosen' : 'wire'))
    .attr('tabindex', -1)
    .attr('href', (wire) => wire.worst.href());
  links
    .append('path')
    .attr('class', 'reach')
    .attr('d', (wire) => wire.bundle.path);
  links
    .append('path')
    .attr('class', 'line')
    .attr('d', (wire) => wire.bundle.path)
    .attr('stroke', (wire) => colouring.legend[wire.kind].colour)
    .attr('stroke-dasharray', (wire) => (wire.worst.cable.isActive ? null : '5 3'))
    .attr('opacity', (wire) => (isRare(wire) ? 1 : faint))
    .attr('stroke-width', (wire) =>
      wires.length > 300 && !isRare(wire)
        ? 1
        : Math.min(3, 1.5 + Math.log2(wire.bundle.cables.length) / 3),
    );
  explain(links, ({bundle, worst}) => [
    ...(bundle.cables.length > 1
      ? [`The worst of ${counted(bundle.cables.length, 'cable')}:`]
      : []),
    ...linkInWords(worst, hadLoad),
  ]);
}

/**
 * @param {?} layer
 * @param {!Scene} scene
 * @param {!Set<!FabricNode>} chosen
 */
function drawBoxes(layer, scene, chosen) {
  const classesOf = (/** !Box */ {nodes}) => [
    'box',
    nodes.length > 1 ? 'group' : '',
    nodes[0].isSwitch ? '' : 'host',
    ['', 'warning', 'error'][d3.max(nodes, (node) => node.gravity)],
    nodes.some((node) => node.wasDown) ? 'was-down' : '',
    nodes.some((node) => chosen.has(node)) ? 'chosen' : '',
  ];
  const boxes = layer
    .selectAll('a')
    .data(d3.sort(scene.boxes, (box) => -box.tier))
    .join('a')
    .attr('class', (box) => classesOf(box).filter(Boolean).join(' '))
    .attr('href', (box) => box.href)
    .attr('aria-label', (box) => box.title)
    .attr('transform', (box) => `translate(${box.x} ${box.y}) rotate(${box.isUpright ? -90 : 0})`);
  boxes
    .append('rect')
    .attr('x', (box) => -box.length / 2)
    .attr('y', -BOX_HEIGHT / 2)
    .attr('width', (box) => box.length)
    .attr('height', BOX_HEIGHT)
    .attr('rx', 2);
  boxes.append('text').text((box) => box.label);
  explain(boxes, ({nodes, tier, title}) => [
    title,
    ...(nodes.length > 1 && tier >= 0
      ? [`${counted(nodes.length, 'switch', 'switches')}; click to unfold`]
      : []),
    ...(nodes.some((node) => node.wasDown) ? ['Was down during the run'] : []),
  ]);
}

/**
 * Each end node's port is a cell under its switch, in the colour of its cable.
 * @param {?} layer
 * @param {!Scene} scene
 * @param {!Colouring} colouring
 * @param {boolean} hadLoad
 */
function drawCells(layer, scene, colouring, hadLoad) {
  /**
   * @param {!End} end
   * @return {number}
   */
  const kindOf = ({cable, node}) => {
    const ofNode = node.gravity > 0 ? 1 + node.gravity : +node.wasDown;
    return Math.max(colouring.classOf(cable), colouring === BY_FAULT ? ofNode : 0);
  };
  const all = scene.boxes.flatMap((box) => {
    const perRow = Math.min(box.cellsPerRow, box.cells.length);
    return box.cells.map((end, index) => ({
      end,
      x: box.x + ((index % perRow) - perRow / 2) * CELL,
      y: box.y + box.height() / 2 + GAP + Math.floor(index / perRow) * CELL,
    }));
  });
  const cells = layer
    .selectAll('a')
    .data(all)
    .join('a')
    .attr('class', 'cell')
    .attr('tabindex', -1)
    .attr('href', (cell) => cell.end.href());
  cells
    .append('rect')
    .attr('x', (cell) => cell.x)
    .attr('y', (cell) => cell.y)
    .attr('width', CELL - 1)
    .attr('height', CELL - 1)
    .attr('fill', (cell) => colouring.legend[kindOf(cell.end)].colour);
  explain(cells, (cell) => linkInWords(cell.end, hadLoad));
}

/**
 * @param {!End} end
 * @param {boolean} hadLoad
 * @return {!Array<string>}
 */
function linkInWords(end, hadLoad) {
  const direction = (/** !End */ from) =>
    `From ${from.node.name}: load ${percent(from.busy)}, stalled ${percent(from.stalled)}`;
  return [
    `${end.name()} — ${end.far().name()}, ${end.cable.state()}`,
    ...(hadLoad ? [end, end.far()].map(direction) : []),
  ];
}

/**
 * @param {?} svg a d3 selection
 * @return {number} enough to draw in, even while the window has no size yet
 */
function widthOf(svg) {
  return Math.max(200, svg.node().getBoundingClientRect().width);
}
