// What kind of fabric it is, and the groups in which a large one folds up.

/** With more switches than this in a row, or in all, not each can show its name. */
const MOST_IN_A_ROW = 56;
const MOST_UNFOLDED = 130;

/** Switches that are one box until they are unfolded. */
class Group {
  /**
   * @param {string} name
   * @param {!Array<!FabricNode>} members
   */
  constructor(name, members) {
    /** @const {string} */ this.name = name;
    /** @const {!Array<!FabricNode>} */ this.members = members;
  }

  /** @return {string} */
  href() {
    return hrefOf({group: this.members[0].name});
  }
}

/**
 * @param {!Array<!FabricNode>} nodes in natural order
 * @return {string} such as leaf[01…18], and how many are named in another way
 */
function rangeOf(nodes) {
  const patternOf = (/** !FabricNode */ node) => node.name.replace(/\d+/g, '0');
  const alike = nodes.filter((node) => patternOf(node) === patternOf(nodes[0]));
  const [first, last] = [alike[0], alike[alike.length - 1]].map((node) => node.name.split(/(\d+)/));
  const range = first.map((part, index) =>
    part === last[index] ? part : `[${part}…${last[index]}]`,
  );
  return range.join('') + (alike.length < nodes.length ? ` +${nodes.length - alike.length}` : '');
}

class Shape {
  /** @param {!Fabric} fabric */
  constructor(fabric) {
    /** @const {!Array<!FabricNode>} */
    this.boxes = fabric.nodes.filter((node) => !node.hangsOnSwitches());
    /** @const {!Map<!FabricNode, !Array<!FabricNode>>} */
    this.peers = new Map(this.boxes.map((box) => [box, boxPeers(box)]));
    /** @private @const {!Map<!FabricNode, number>} */
    this.tiers_ = sortIntoTiers(this.boxes, this.peers);
    /** @const {number} */ this.top = d3.max(this.tiers_.values()) || 0;
    /** @const {boolean} A torus or a dragonfly has only leaves. */
    this.isFlat = this.top === 0 && d3.mean(this.peers.values(), (peers) => peers.length) >= 2;
    /** @const {!Map<!FabricNode, !Array<number>>} Empty unless it is a torus or a mesh. */
    this.grid = this.isFlat ? gridOf(this.boxes, this.peers) : new Map();
    /** @const {!Array<!Group>} */
    this.groups =
      this.grid.size > 0 ? this.planes_() : this.isFlat ? this.cliques_() : this.pods_();
    /** @const {!Map<!FabricNode, !Group>} */
    this.groupOf = new Map(
      this.groups.flatMap((group) => group.members.map((box) => [box, group])),
    );
    const widest = d3.max(
      d3.groups(this.boxes, (box) => this.tierOf(box)),
      ([, row]) => row.length,
    );
    /** @const {boolean} */
    this.isFolded =
      this.groups.length > 1 &&
      (this.boxes.length > MOST_UNFOLDED || (!this.isFlat && widest > MOST_IN_A_ROW));
  }

  /**
   * @param {!FabricNode} node
   * @return {number} -1 for an end node under its switch
   */
  tierOf(node) {
    return this.tiers_.get(node) ?? -1;
  }

  /**
   * What hangs together below the top tier, and the rest in runs.
   * @private
   * @return {!Array<!Group>}
   */
  pods_() {
    const below = this.boxes.filter((box) => this.tierOf(box) < this.top);
    const isLeaf = (/** !FabricNode */ box) => this.tierOf(box) === 0;
    const pods = connectedParts(below, (box) => this.peers.get(box))
      .filter((pod) => pod.length > 1 && pod.length <= MOST_UNFOLDED)
      .map((pod) => ({pod, leaves: pod.some(isLeaf) ? pod.filter(isLeaf) : pod}))
      .sort((one, other) => NATURAL.compare(one.leaves[0].name, other.leaves[0].name))
      .map(({pod, leaves}) => new Group(rangeOf(leaves), pod));
    const inPods = new Set(pods.flatMap((pod) => pod.members));
    const rest = d3.groups(
      this.boxes.filter((box) => !inPods.has(box)),
      (box) => this.tierOf(box),
    );
    return [...pods, ...rest.flatMap(([, row]) => inRuns(row))];
  }

  /**
   * The first two dimensions make a plane.
   * @private
   * @return {!Array<!Group>}
   */
  planes_() {
    return d3
      .groups(this.boxes, (box) => this.grid.get(box).slice(2).join())
      .map(([, plane]) => new Group(rangeOf(plane), plane));
  }

  /**
   * Two switches of a dragonfly's group have the rest of it as common peers.
   * @private
   * @return {!Array<!Group>}
   */
  cliques_() {
    const sets = new Map(this.boxes.map((box) => [box, new Set(this.peers.get(box))]));
    const common = (/** !FabricNode */ box, /** !FabricNode */ peer) =>
      this.peers.get(peer).filter((third) => sets.get(box).has(third)).length;
    const most = d3.max(this.boxes, (box) =>
      d3.max(this.peers.get(box), (peer) => common(box, peer)),
    );
    const parts =
      most > 0
        ? connectedParts(this.boxes, (box) =>
            this.peers.get(box).filter((peer) => 2 * common(box, peer) > most),
          )
        : [...d3.group(this.boxes, stemOf).values()];
    if (parts.length === 1 || 2 * parts.length > this.boxes.length) {
      return this.boxes.length > MOST_IN_A_ROW ? inRuns(this.boxes) : [new Group('', this.boxes)];
    }
    const stems = parts.map((part) => commonStart(part).replace(/[^\d]*$/, ''));
    const areNames = stems.every(Boolean) && new Set(stems).size === parts.length;
    return parts.map((part, index) => new Group(areNames ? stems[index] : rangeOf(part), part));
  }
}

/**
 * @param {!Array<!FabricNode>} row
 * @return {!Array<!Group>} by their names if there are few kinds of those, and none too long
 */
function inRuns(row) {
  const kinds = [...d3.group(row, stemOf).values()];
  return (kinds.length <= 8 ? kinds : [row]).flatMap((kind) => {
    const length = Math.ceil(kind.length / Math.ceil(kind.length / 32));
    return d3
      .range(0, kind.length, length)
      .map((start) => kind.slice(start, start + length))
      .map((run) => new Group(rangeOf(run), run));
  });
}

/**
 * @param {!Array<!FabricNode>} nodes
 * @return {string} what all their names begin with, up to a hyphen or the like
 */
function commonStart(nodes) {
  const starts = [...nodes[0].name.matchAll(/[-_.\/ ]/g)].map((mark) =>
    nodes[0].name.slice(0, mark.index + 1),
  );
  return starts.reverse().find((start) => nodes.every((node) => node.name.startsWith(start))) || '';
}

/**
 * @param {!Array<!FabricNode>} boxes
 * @param {!Map<!FabricNode, !Array<!FabricNode>>} peers
 * @return {!Map<!FabricNode, !Array<number>>} the coordinates in their names, from 0, if nearly every
 *     cable is one step along one of them
 */
function gridOf(boxes, peers) {
  const numbers = boxes.map((box) => (box.name.match(/\d+/g) || []).map(Number));
  const axes = d3.transpose(numbers).map((all) => d3.sort(new Set(all)));
  const used = d3.range(axes.length).filter((axis) => axes[axis].length > 1);
  const grid = new Map(
    boxes.map((box, index) => [box, used.map((axis) => axes[axis].indexOf(numbers[index][axis]))]),
  );
  /**
   * @param {!FabricNode} box
   * @param {!FabricNode} peer
   * @return {boolean}
   */
  const isStep = (box, peer) => {
    const gaps = used.map((axis, place) => {
      const gap = Math.abs(grid.get(box)[place] - grid.get(peer)[place]);
      return Math.min(gap, axes[axis].length - gap);
    });
    return d3.sum(gaps) === 1;
  };
  const steps = boxes.flatMap((box) => peers.get(box).map((peer) => +isStep(box, peer)));
  const areDistinct = new Set([...grid.values()].map(String)).size === boxes.length;
  return used.length > 1 && areDistinct && d3.mean(steps) > 0.9 ? grid : new Map();
}
