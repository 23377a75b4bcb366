// Where everything goes: switches in tiers above their leaves, with hosts folded into them.

const ORDERING_SWEEPS = 16;

/**
 * @param {!FabricNode} node
 * @return {boolean} whether it is an end node whose cables all lead to switches
 */
function isFolded(node) {
  return !node.isSwitch && node.ends.length > 0 && node.ends.every((end) => end.far().node.isSwitch);
}

/** A node that is drawn by itself, not folded into its switches. */
class Box {
  /** @param {!FabricNode} node */
  constructor(node) {
    /** @const {!FabricNode} */ this.node = node;
    /** @const {!Array<!End>} The far ends of its cables to folded nodes. */
    this.folded = node.ends.map((end) => end.far()).filter((end) => isFolded(end.node));
    /** @const {number} */ this.hosts = this.folded.filter((end) => end.node.isHost).length;
    /** @const {!Set<!Box>} */ this.neighbours = new Set();
    /** @type {number} */ this.tier = -1;
    /** @type {number} From 0 to 1 along its tier. */ this.place = 0;
  }
}

/** @typedef {{from: !Box, to: !Box, cables: !Array<!Cable>}} */
let Bundle;

class Layout {
  /** @param {!Fabric} fabric */
  constructor(fabric) {
    /** @const {!Array<!Box>} */
    this.boxes = fabric.nodes.filter((node) => !isFolded(node)).map((node) => new Box(node));
    /** @const {!Array<!Bundle>} */ this.bundles = bundle(this.boxes);
    /** @const {!Array<!Array<!Box>>} */ this.tiers = sortIntoTiers(this.boxes);
    /** @const {boolean} A torus or a dragonfly has only leaves, and reads better as a circle. */
    this.isCircle = this.tiers.length === 1 && this.bundles.length > 2;
    const gaps = this.tiers.map((tier, index) => (index === 0 ? 0 : Math.sqrt(tier.length + 4)));
    /** @const {!Array<number>} From 0 to 1. A tier of a few stray switches gets little room. */
    this.heights = Array.from(d3.cumsum(gaps), (sum) =>
      this.tiers.length === 1 ? 0.5 : sum / d3.sum(gaps),
    );
    order(this.tiers);
  }
}

/**
 * @param {!Array<!Box>} boxes
 * @return {!Array<!Bundle>} the cables between each two boxes
 */
function bundle(boxes) {
  /** @const {!Map<!FabricNode, !Box>} */ const byNode = new Map();
  boxes.forEach((box) => byNode.set(box.node, box));
  const bundles = [];
  for (const from of boxes) {
    /** @const {!Map<!Box, !Bundle>} */ const byPeer = new Map();
    for (const end of from.node.ends) {
      const to = byNode.get(end.far().node);
      if (!to || end !== end.cable.a) continue;
      if (!byPeer.has(to)) byPeer.set(to, {from, to, cables: []});
      byPeer.get(to).cables.push(end.cable);
      from.neighbours.add(to);
      to.neighbours.add(from);
    }
    bundles.push(...byPeer.values());
  }
  return bundles;
}

/**
 * A spine may carry a few hosts, such as managers or storage, and is no leaf for that.
 * @param {!Array<!Box>} boxes
 * @return {!Array<!Array<!Box>>}
 */
function sortIntoTiers(boxes) {
  const isLeaf = (/** !Box */ box) =>
    box.hosts > 0 && [...box.neighbours].every((other) => other.hosts <= 4 * box.hosts);
  const tiers = [[]];
  // The leaves first, and then any part that has none.
  for (const starts of [boxes.filter(isLeaf), ...boxes.map((box) => [box])]) {
    let level = starts.filter((box) => box.tier < 0);
    for (let tier = 0; level.length > 0; tier++) {
      level.forEach((box) => (box.tier = tier));
      level = [...new Set(level.flatMap((box) => [...box.neighbours]))].filter(
        (box) => box.tier < 0,
      );
    }
  }
  for (const box of boxes) {
    while (tiers.length <= box.tier) tiers.push([]);
    tiers[box.tier].push(box);
  }
  return tiers;
}

/**
 * Ends on the way up, so that spines stand above their own leaves rather than below their cores.
 * @param {!Array<!Array<!Box>>} tiers
 */
function order(tiers) {
  const upwards = tiers.slice(1);
  const downwards = tiers.slice(0, -1).reverse();
  tiers.forEach(spread);
  upwards.forEach((tier) => gather(tier, -1));
  for (let sweep = 0; sweep < ORDERING_SWEEPS; sweep++) {
    downwards.forEach((tier) => gather(tier, 1));
    upwards.forEach((tier) => gather(tier, -1));
  }
}

/** @param {!Array<!Box>} tier */
function spread(tier) {
  tier.forEach((box, index) => (box.place = (index + 0.5) / tier.length));
}

/**
 * Moves each box towards its neighbours in the next tier, which brings the switches of a pod together.
 * @param {!Array<!Box>} tier
 * @param {number} side 1 for the tier above, and -1 for the one below
 */
function gather(tier, side) {
  for (const box of tier) {
    const places = [...box.neighbours]
      .filter((other) => other.tier === box.tier + side)
      .map((other) => other.place);
    // Rounded, so that boxes with the same neighbours keep their order.
    box.place = places.length > 0 ? Math.round(1e6 * d3.mean(places)) / 1e6 : box.place;
  }
  spread(tier.sort((one, other) => one.place - other.place));
}
