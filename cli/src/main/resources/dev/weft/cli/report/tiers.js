// Sorts switches into the tiers of a tree, with the leaves at 0.

/**
 * @param {!FabricNode} node
 * @return {!Array<!FabricNode>} its peers that are drawn as boxes, and not as cells under one
 */
function boxPeers(node) {
  return node.peers().filter((peer) => !peer.hangsOnSwitches());
}

/**
 * @param {!FabricNode} node
 * @return {string} its name without the last number
 */
function stemOf(node) {
  return node.name.replace(/\d+\D*$/, '');
}

/**
 * @param {!Array<!FabricNode>} boxes
 * @param {!Map<!FabricNode, !Array<!FabricNode>>} peers
 * @return {!Map<!FabricNode, number>}
 */
function sortIntoTiers(boxes, peers) {
  /** @const {!Map<!FabricNode, number>} */ const tiers = new Map();
  // The leaves first, and then any part that has none.
  for (const starts of [leavesAmong(boxes, peers), ...boxes.map((box) => [box])]) {
    let level = starts.filter((box) => !tiers.has(box));
    let waiting = [];
    for (let tier = 0; level.length > 0; tier++) {
      level.forEach((box) => tiers.set(box, tier));
      waiting = [...new Set([...waiting, ...level.flatMap((box) => peers.get(box))])].filter(
        (box) => !tiers.has(box),
      );
      // One cable from a management leaf does not make a core a spine.
      const held = waiting.filter((box) => {
        const cabled = box.ends.map((end) => end.far().node).filter((peer) => peers.has(peer));
        return 8 * cabled.filter((peer) => tiers.has(peer)).length >= cabled.length;
      });
      level = held.length > 0 ? held : waiting;
    }
  }
  foldDownStrays(tiers, peers);
  return tiers;
}

/**
 * A spine may carry a few hosts, such as managers or storage, and is no leaf for that. A switch
 * without hosts is one if it is named and cabled as another is.
 * @param {!Array<!FabricNode>} boxes
 * @param {!Map<!FabricNode, !Array<!FabricNode>>} peers
 * @return {!Array<!FabricNode>}
 */
function leavesAmong(boxes, peers) {
  const hosts = new Map(
    boxes.map((box) => [box, box.ends.filter((end) => end.far().node.isHost).length]),
  );
  /**
   * @param {!FabricNode} box
   * @return {boolean}
   */
  const isLeaf = (box) => {
    const [own, others] = [hosts.get(box), peers.get(box).map((peer) => hosts.get(peer))];
    const isBetweenLeaves = others.length > 1 && d3.min(others) >= 2 * own;
    return own > 0 && !isBetweenLeaves && others.every((count) => count <= 4 * own);
  };
  const likeness = (/** !FabricNode */ box) =>
    [
      stemOf(box),
      ...peers
        .get(box)
        .map((peer) => peer.name)
        .sort(),
    ].join('\n');
  const likenesses = new Set(boxes.filter(isLeaf).map(likeness));
  return boxes.filter((box) => likenesses.has(likeness(box)));
}

/**
 * Beyond the core there can only be switches without hosts, which hang down from it as others do.
 * @param {!Map<!FabricNode, number>} tiers
 * @param {!Map<!FabricNode, !Array<!FabricNode>>} peers
 */
function foldDownStrays(tiers, peers) {
  const linksBelow = [0];
  tiers.forEach((tier, box) => {
    const below = peers.get(box).filter((peer) => tiers.get(peer) < tier).length;
    linksBelow[tier] = (linksBelow[tier] || 0) + below;
  });
  const most = d3.max(linksBelow);
  const core = d3.max(d3.range(linksBelow.length).filter((tier) => 8 * linksBelow[tier] >= most));
  tiers.forEach((tier, box) => tiers.set(box, tier > core ? Math.max(0, 2 * core - tier) : tier));
}

/**
 * @param {!Array<!FabricNode>} nodes in natural order
 * @param {function(!FabricNode): !Array<!FabricNode>} joinedTo
 * @return {!Array<!Array<!FabricNode>>} the parts that hang together, each in the same order
 */
function connectedParts(nodes, joinedTo) {
  const among = new Set(nodes);
  /** @const {!Map<!FabricNode, !FabricNode>} */ const firsts = new Map();
  for (const first of nodes) {
    const left = firsts.has(first) ? [] : [first];
    for (const node of left) {
      if (!among.has(node) || firsts.has(node)) continue;
      firsts.set(node, first);
      left.push(...joinedTo(node));
    }
  }
  return [...d3.group(nodes, (node) => firsts.get(node)).values()];
}
