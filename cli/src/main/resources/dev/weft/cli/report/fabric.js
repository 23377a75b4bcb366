// The report's data, as nodes and links that refer to each other.

/** @typedef {{level: string, id: string, text: string, cause: string, remedy: string, ports: !Array<string>}} */
let Remark;

/** @typedef {{ns: number, kind: string, source: string, text: string, count: number, details: !Array<string>}} */
let Line;

/** @typedef {{node: number, port: number, from: number, until: (number|undefined)}} */
let Outage;

/** @typedef {{name: string, points: !Array<!Array<number>>}} */
let Series;

/** @typedef {{host: string, volume: string, start_ns: number, duration_ns: number, text: string}} */
let Pause;

/**
 * @typedef {{title: string, summary: string, remarks: !Array<!Remark>, unchecked: !Array<string>,
 *     timeline: {lines: !Array<!Line>, omitted: number}, pauses: !Array<!Pause>,
 *     drawing: {nodes: !Array<!Array<?>>, links: !Array<!Array<?>>, outages: !Array<!Outage>,
 *         series: !Array<!Series>, workloads: number}}}
 */
let ReportData;

const GRAVITY = new Map([
  ['error', 2],
  ['warning', 1],
]);

class FabricNode {
  /** @param {!Array<?>} fields */
  constructor([name, description, guid, kind, portCount, ...addresses]) {
    /** @const {string} */ this.name = name;
    /** @const {string} */ this.description = description;
    /** @const {string} */ this.guid = guid;
    /** @const {boolean} */ this.isSwitch = kind === 'switch';
    /** @const {boolean} */ this.isHost = kind === 'host';
    /** @const {number} */ this.portCount = portCount;
    /** @const {!Array<{port: number, guid: string, lid: number, lids: number}>} */
    this.addresses = addresses.map(([port, guid, lid, lids]) => ({port, guid, lid, lids}));
    /** @const {!Array<!End>} */ this.ends = [];
    /** @type {number} 0 if no finding names the node itself, 1 for a warning and 2 for an error. */
    this.gravity = 0;
    /** @type {boolean} */ this.wasDown = false;
  }

  /** @return {!Array<!FabricNode>} */
  peers() {
    return [...new Set(this.ends.map((end) => end.far().node))].filter((peer) => peer !== this);
  }

  /** @return {boolean} whether it is an end node whose cables all lead to switches */
  hangsOnSwitches() {
    return !this.isSwitch && this.ends.length > 0 && this.peers().every((peer) => peer.isSwitch);
  }
}

/** A node, or one of its ports. */
class Part {
  /**
   * @param {!FabricNode} node
   * @param {number=} port 0 for the whole node
   */
  constructor(node, port = 0) {
    /** @const {!FabricNode} */ this.node = node;
    /** @const {number} */ this.port = port;
  }

  /** @return {string} */
  name() {
    return this.port ? `${this.node.name}:${this.port}` : this.node.name;
  }

  /** @return {string} */
  href() {
    return hrefOf(this.port ? {node: this.node.name, port: this.port} : {node: this.node.name});
  }

  /** @return {!End|undefined} */
  cabled() {
    return this.node.ends.find((end) => end.port === this.port);
  }
}

/** A cabled port. Its shares are of what it sends. */
class End extends Part {
  /**
   * @param {!Cable} cable
   * @param {!Array<!FabricNode>} nodes
   * @param {!Array<number>} fields
   */
  constructor(cable, nodes, [node, port, busy, stalled]) {
    super(nodes[node], port);
    /** @const {!Cable} */ this.cable = cable;
    /** @const {number} */ this.busy = busy / 1000;
    /** @const {number} */ this.stalled = stalled / 1000;
    this.node.ends.push(this);
  }

  /** @return {!End} */
  far() {
    return this.cable.a === this ? this.cable.b : this.cable.a;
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
    /** @type {boolean} */ this.wasDown = false;
    /** @const {!End} */ this.a = new End(this, nodes, a);
    /** @const {!End} */ this.b = new End(this, nodes, b);
  }

  /** @return {string} */
  state() {
    return this.isActive ? this.rate : 'not active';
  }
}

class Fabric {
  /** @param {!ReportData} data */
  constructor(data) {
    const listed = data.drawing.nodes.map((fields) => new FabricNode(fields));
    /** @const {!Array<!Cable>} */
    this.cables = data.drawing.links.map((fields) => new Cable(listed, fields));
    /** @const {!Array<!FabricNode>} In natural order. */
    this.nodes = [...listed].sort((one, other) => NATURAL.compare(one.name, other.name));
    /** @const {!Array<{part: !Part, outage: !Outage}>} */
    this.outages = data.drawing.outages.map((outage) => ({
      part: new Part(listed[outage.node], outage.port),
      outage,
    }));
    /** @const {boolean} */ this.hadLoad = data.drawing.series.length > 0;
    /** @private @const {!Map<string, !FabricNode>} */ this.byName_ = new Map();
    for (const node of this.nodes) {
      this.byName_.set(node.name, node);
      node.ends.sort((one, other) => one.port - other.port);
    }
    for (const remark of data.remarks) {
      for (const part of this.partsOf(remark)) {
        const culprit = part.cabled()?.cable || part.node;
        culprit.gravity = Math.max(culprit.gravity, GRAVITY.get(remark.level) || 0);
      }
    }
    for (const {part} of this.outages) {
      const culprit = part.port ? part.cabled()?.cable : part.node;
      if (culprit) culprit.wasDown = true;
    }
  }

  /**
   * @param {string} name of a node, or of one of its ports
   * @return {!Part|undefined}
   */
  part(name) {
    const [, owner, port] = name.match(/^(.*):(\d+)$/) || [];
    const node = this.byName_.get(name) || this.byName_.get(owner);
    return node && new Part(node, node.name === name ? 0 : Number(port));
  }

  /**
   * @param {!Remark} remark
   * @return {!Array<!Part>}
   */
  partsOf(remark) {
    return remark.ports.map((name) => this.part(name)).filter(Boolean);
  }
}

/**
 * @param {!Part} part
 * @param {!Outage} outage
 * @return {string}
 */
function outageInWords(part, outage) {
  const what = part.port ? `The cable at ${part.name()} was out` : `${part.name()} had no power`;
  const until = outage.until === undefined ? 'on' : `to ${clock(outage.until)}`;
  return `${what} from ${clock(outage.from)} ${until}`;
}
