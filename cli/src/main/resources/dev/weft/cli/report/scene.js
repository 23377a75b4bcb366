// What one view draws: boxes that each have a name, and the bundles of cables between them.

const BOX_HEIGHT = 16;
const LONGEST_LABEL = 34;

/** @type {?} */
const RULER = /** @type {?} */ (document.createElement('canvas')).getContext('2d');
RULER.font = '11px system-ui, sans-serif';

/** One node, or several that are folded up. */
class Box {
  /**
   * @param {!Array<!FabricNode>} nodes
   * @param {number} tier
   * @param {string} href
   * @param {string=} title
   */
  constructor(nodes, tier, href, title = rangeOf(nodes)) {
    /** @const {!Array<!FabricNode>} */ this.nodes = nodes;
    /** @const {number} */ this.tier = tier;
    /** @const {string} */ this.href = href;
    /** @const {string} */ this.title = title;
    /** @type {string} */ this.label = '';
    /** @type {number} Along its label. */ this.length = 0;
    /** @type {number} */ this.x = 0;
    /** @type {number} */ this.y = 0;
    /** @type {boolean} Whether its label reads upwards. */ this.isUpright = false;
    /** @type {!Array<!End>} The ports of the end nodes that are cells under it. */ this.cells = [];
    /** @type {number} */ this.cellsPerRow = 1;
    this.setLabel(title);
  }

  /** @param {string} text */
  setLabel(text) {
    const half = LONGEST_LABEL / 2;
    this.label =
      text.length > LONGEST_LABEL ? `${text.slice(0, half)}…${text.slice(1 - half)}` : text;
    this.length = RULER.measureText(this.label).width + 10;
  }

  /** @return {number} */
  width() {
    return this.isUpright ? BOX_HEIGHT : this.length;
  }

  /** @return {number} */
  height() {
    return this.isUpright ? this.length : BOX_HEIGHT;
  }
}

/** @typedef {{from: !Box, to: !Box, cables: !Array<!Cable>, path: string}} */
let Bundle;

/** @typedef {{group: !Group, x: number, y: number, width: number, height: number}} */
let Frame;

class Scene {
  /** @param {!Shape} shape */
  constructor(shape) {
    /** @const {!Shape} */ this.shape = shape;
    /** @const {!Array<!Box>} */ this.boxes = [];
    /** @const {!Array<!Bundle>} */ this.bundles = [];
    /** @const {!Array<!Frame>} */ this.frames = [];
    /** @const {!Map<!FabricNode, !Box>} */ this.boxOf = new Map();
    /** @type {number} */ this.width = 0;
    /** @type {number} */ this.height = 0;
  }

  /**
   * @param {!FabricNode} node
   * @param {number=} tier
   * @return {!Box}
   */
  addNode(node, tier = this.shape.tierOf(node)) {
    return this.add_(new Box([node], tier, new Part(node).href()));
  }

  /**
   * With the end nodes that hang on it.
   * @param {!FabricNode} node
   */
  addWithCells(node) {
    const ends = node.ends.map((end) => end.far());
    this.addNode(node).cells = ends.filter((end) => end.node.hangsOnSwitches());
  }

  /**
   * A box for each of its tiers.
   * @param {!Group} group
   * @param {function(!FabricNode): boolean} isShown
   */
  addFolded(group, isShown) {
    for (const [tier, row] of d3.groups(group.members, (node) => this.shape.tierOf(node))) {
      if (row.some(isShown)) {
        const title = this.shape.isFlat ? group.name : rangeOf(row);
        this.add_(new Box(row, tier, group.href(), title));
      }
    }
  }

  /**
   * One box for the end nodes that hang on a group.
   * @param {!Group} group
   */
  addEndNodesOf(group) {
    const leaves = group.members.filter((node) => this.shape.tierOf(node) === 0);
    const hosts = [...new Set(leaves.flatMap((leaf) => leaf.peers()))].filter(
      (peer) => peer.isHost && !this.boxOf.has(peer) && peer.hangsOnSwitches(),
    );
    if (hosts.length > 0) this.add_(new Box(hosts, -1, group.href(), counted(hosts.length, 'CA')));
  }

  /**
   * Gathers the cables between each two boxes.
   * @param {function(!FabricNode): boolean} isSubject a cable is drawn if either end is one
   */
  connect(isSubject) {
    for (const from of this.boxes) {
      const cables = from.nodes
        .flatMap((node) => node.ends)
        .filter((end) => isSubject(end.node) || isSubject(end.far().node));
      for (const [to, ends] of d3.group(cables, (end) => this.boxOf.get(end.far().node))) {
        const isOwnTurn =
          to && (to === from ? from.nodes.length === 1 : from.nodes[0].name < to.nodes[0].name);
        if (isOwnTurn) {
          this.bundles.push({
            from,
            to,
            cables: [...new Set(ends.map((end) => end.cable))],
            path: '',
          });
        }
      }
    }
  }

  /**
   * @private
   * @param {!Box} box
   * @return {!Box}
   */
  add_(box) {
    this.boxes.push(box);
    box.nodes.forEach((node) => this.boxOf.set(node, box));
    return box;
  }
}

/**
 * @param {!Shape} shape
 * @param {number} width
 * @return {!Scene}
 */
function sceneOfWhole(shape, width) {
  const scene = new Scene(shape);
  for (const group of shape.groups) {
    if (shape.isFolded) {
      scene.addFolded(group, () => true);
      if (!shape.isFlat) scene.addEndNodesOf(group);
    } else {
      group.members.forEach((node) => scene.addWithCells(node));
    }
  }
  scene.connect(() => true);
  if (!shape.isFlat) {
    arrangeInRows(scene, width);
  } else if (shape.isFolded) {
    arrangeInCircle(scene, width);
  } else {
    arrangeMesh(scene, shape.groups, width);
  }
  return scene;
}

/**
 * A group unfolded, with the folded ones that it is cabled to.
 * @param {!Shape} shape
 * @param {!Group} group
 * @param {number} width
 * @return {!Scene}
 */
function sceneOfGroup(shape, group, width) {
  const scene = new Scene(shape);
  const isMember = (/** !FabricNode */ node) => shape.groupOf.get(node) === group;
  group.members.forEach((node) => scene.addWithCells(node));
  shape.groups
    .filter((other) => other !== group)
    .forEach((other) => scene.addFolded(other, (node) => shape.peers.get(node).some(isMember)));
  scene.connect(isMember);
  if (shape.isFlat) {
    arrangeMesh(scene, [group], width);
  } else {
    arrangeInRows(scene, width);
  }
  return scene;
}

/**
 * Some nodes, and all their neighbours.
 * @param {!Shape} shape
 * @param {!Array<!FabricNode>} subjects
 * @param {number} width
 * @return {!Scene}
 */
function sceneAround(shape, subjects, width) {
  const scene = new Scene(shape);
  const chosen = new Set(subjects);
  const shown = [...new Set([...subjects, ...subjects.flatMap((node) => node.peers())])];
  for (const node of shown.sort((one, other) => NATURAL.compare(one.name, other.name))) {
    // An end node stands just below its switch, and the neighbours of a switch in a torus above it.
    const tier = node.hangsOnSwitches() ? shape.tierOf(node.peers()[0]) - 1 : shape.tierOf(node);
    const isBeside =
      !chosen.has(node) && subjects.every((subject) => shape.tierOf(subject) === tier);
    scene.addNode(node, tier + (isBeside && tier >= 0 ? 0.5 : 0));
  }
  scene.connect((node) => chosen.has(node));
  arrangeInRows(scene, width);
  return scene;
}
