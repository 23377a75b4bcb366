// The report's data, as nodes and links that refer to each other.

/** @typedef {{level: string, id: string, text: string, cause: string, remedy: string, ports: !Array<string>}} */
let Remark;

/** @typedef {{ns: number, source: string, text: string}} */
let Line;

/** @typedef {{ns: number, bytes: number}} */
let Point;

/**
 * @typedef {{title: string, summary: string, nodes: !Array<!Array<string>>, links: !Array<!Array<?>>,
 *     remarks: !Array<!Remark>, timeline: !Array<!Line>, omitted: number,
 *     spells: !Array<{points: !Array<!Point>}>}}
 */
let ReportData;

const GRAVITY = new Map([
  ['error', 2],
  ['warning', 1],
]);

class FabricNode {
  /** @param {!Array<string>} fields */
  constructor([name, description, guid, kind]) {
    /** @const {string} */ this.name = name;
    /** @const {string} */ this.description = description;
    /** @const {string} */ this.guid = guid;
    /** @const {boolean} */ this.isSwitch = kind === 'switch';
    /** @const {boolean} */ this.isHost = kind === 'host';
    /** @const {!Array<!End>} */ this.ends = [];
    /** @type {number} 0 if no finding names the node itself, 1 for a warning and 2 for an error. */
    this.gravity = 0;
  }
}

/** A cabled port. Its shares are of what it sends. */
class End {
  /**
   * @param {!Cable} cable
   * @param {!Array<!FabricNode>} nodes
   * @param {!Array<number>} fields
   */
  constructor(cable, nodes, [node, port, busy, stalled]) {
    /** @const {!Cable} */ this.cable = cable;
    /** @const {!FabricNode} */ this.node = nodes[node];
    /** @const {number} */ this.port = port;
    /** @const {number} */ this.busy = busy / 1000;
    /** @const {number} */ this.stalled = stalled / 1000;
    this.node.ends.push(this);
  }

  /** @return {!End} */
  far() {
    return this.cable.a === this ? this.cable.b : this.cable.a;
  }

  /** @return {string} */
  name() {
    return `${this.node.name}:${this.port}`;
  }
}

class Cable {
  /**
   * @param {!Array<!FabricNode>} nodes
   * @param {!Array<?>} fields
   */
  constructor(nodes, [rate, isActive, a, b]) {
    /** @const {string} */ this.rate = rate;
    /** @const {boolean} */ this.isActive = isActive;
    /** @type {number} As for a node. */ this.gravity = 0;
    /** @const {!End} */ this.a = new End(this, nodes, a);
    /** @const {!End} */ this.b = new End(this, nodes, b);
  }
}

class Fabric {
  /** @param {!ReportData} data */
  constructor(data) {
    /** @const {!Array<!FabricNode>} */ this.nodes = data.nodes.map(
      (fields) => new FabricNode(fields),
    );
    /** @const {!Array<!Cable>} */ this.cables = data.links.map(
      (fields) => new Cable(this.nodes, fields),
    );
    /** @private @const {!Map<string, !FabricNode>} */ this.byName_ = new Map();
    for (const node of this.nodes) {
      this.byName_.set(node.name, node);
      node.ends.sort((one, other) => one.port - other.port);
    }
    for (const remark of data.remarks) {
      remark.ports.forEach((name) => this.blame_(name, GRAVITY.get(remark.level) || 0));
    }
  }

  /**
   * @param {string} name of a node, or of one of its ports
   * @return {!FabricNode|undefined}
   */
  nodeAt(name) {
    return this.byName_.get(name.replace(/:\d+$/, ''));
  }

  /**
   * @param {string} text
   * @return {!Array<!FabricNode>}
   */
  search(text) {
    const wanted = text.trim().toLowerCase();
    return this.nodes.filter((node) =>
      `${node.name}\n${node.description}\n${node.guid}`.toLowerCase().includes(wanted),
    );
  }

  /**
   * @private
   * @param {string} name
   * @param {number} gravity
   */
  blame_(name, gravity) {
    const node = this.nodeAt(name);
    if (!node) return;
    const end = node.ends.find((candidate) => candidate.name() === name);
    const culprit = end ? end.cable : node;
    culprit.gravity = Math.max(culprit.gravity, gravity);
  }
}
