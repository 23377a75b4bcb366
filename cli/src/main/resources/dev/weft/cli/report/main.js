// Puts the page together, and shows whatever view its address names.

/** A finding with more nodes than this is shown on the whole fabric. */
const MOST_SUBJECTS = 12;

class Report {
  /** @param {!ReportData} data */
  constructor(data) {
    /** @private @const */ this.data_ = data;
    /** @private @const */ this.fabric_ = new Fabric(data);
    /** @private @const */ this.shape_ = new Shape(this.fabric_);
    /** @private @const */ this.modes_ = colourings(this.fabric_);
    /** @private @const */ this.address_ = new Address(() => this.follow_());
    /** @private @const */ this.drawing_ = new Drawing(this.address_);
    /** @private @const */ this.timeline_ = new Timeline(data, this.fabric_);
    /** @private @const */ this.charts_ = new Charts(data, this.fabric_, this.address_);
    /** @private {!Array<string>} What was last shown: the place, its look, and the time. */
    this.shown_ = [];
  }

  /** Fills the page in, and shows the view of its address. */
  start() {
    const {nodes, cables} = this.fabric_;
    const switches = nodes.filter((node) => node.isSwitch).length;
    document.title = this.data_.title;
    d3.select('#title').text(this.data_.title);
    d3.select('#counts').text(
      [
        counted(switches, 'switch', 'switches'),
        counted(nodes.length - switches, 'end node'),
        counted(cables.length, 'link'),
      ].join(', '),
    );
    d3.select('#summary').text(this.data_.summary);
    d3.select('#modes')
      .selectAll('a')
      .data(this.modes_)
      .join('a')
      .attr('href', (mode) => hrefOf({colour: mode.name}))
      .text((mode) => mode.name);
    this.listen_();
    this.follow_();
    // For bench/report: a task that follows the first frame.
    requestAnimationFrame(() => {
      setTimeout(() => console.info(`drawn after ${Math.round(performance.now())} ms`));
    });
  }

  /** @private */
  listen_() {
    const box = d3.select('#search');
    const isSearching = () => this.address_.get('search') !== null;
    box.on('input', () => {
      const text = box.property('value');
      this.address_.go(hrefOf(text.trim() ? {search: text} : {whole: ''}), isSearching());
    });
    d3.select('#finder').on('submit', (event) => {
      event.preventDefault();
      const [first] = search(this.fabric_, box.property('value'));
      if (first) this.address_.go(first.href(), isSearching());
    });
    d3.select(document).on('keydown', (event) => {
      if (event.key === 'Escape') this.address_.go(hrefOf({whole: ''}));
      if (event.key === '/' && event.target !== box.node()) {
        event.preventDefault();
        box.node().select();
      }
    });
    let width = document.body.clientWidth;
    new ResizeObserver(() => {
      if (width === document.body.clientWidth) return;
      width = document.body.clientWidth;
      this.showPlace_();
      this.charts_.show();
    }).observe(document.body);
  }

  /**
   * Shows again only what has changed, and brings that into sight.
   * @private
   */
  follow_() {
    const stateOf = (/** !Array<string> */ keys) =>
      JSON.stringify(keys.map((key) => this.address_.get(key)));
    const states = [
      ['group', 'node', 'port', 'finding', 'search'],
      ['colour', 'zoom'],
      ['time', 'span'],
    ].map(stateOf);
    const [hasMoved, looksOther, isOtherTime] = states.map(
      (state, index) => state !== this.shown_[index],
    );
    const isFirst = this.shown_.length === 0;
    const focused = document.activeElement;
    this.shown_ = states;
    hideTip();
    if (hasMoved || looksOther || !isOtherTime) this.showPlace_();
    if (isOtherTime) {
      this.charts_.show();
      this.timeline_.follow(this.address_.numbers('time')[0]);
    }
    if (isFirst) return;
    if (hasMoved && this.address_.get('search') === null) {
      d3.select('#map').node().scrollIntoView({block: 'nearest'});
      // The link that was followed may be gone, and the keyboard would start from the top.
      if (!focused.isConnected) d3.select('#side').node().focus({preventScroll: true});
    } else if (isOtherTime) {
      d3.select(focused.closest('#timeline') ? '#time' : '#lines')
        .node()
        .scrollIntoView({block: 'nearest'});
    }
  }

  /** @private */
  showPlace_() {
    const [address, fabric, shape] = [this.address_, this.fabric_, this.shape_];
    const colouring =
      this.modes_.find((mode) => mode.name === address.get('colour')) || this.modes_[0];
    const node = fabric.part(address.get('node') || '')?.node;
    const remark = this.data_.remarks[address.numbers('finding')[0] - 1];
    const group = shape.groups.find((each) => each.members[0].name === address.get('group'));
    const text = address.get('search');
    const side = d3.select('#side').text('').property('scrollTop', 0);
    const width = this.drawing_.width();
    let chosen = [];
    let trail = [];
    let scene;
    if (node) {
      const port = address.numbers('port')[0];
      chosen = [new Part(node, port > 0 && port <= node.portCount ? port : 0)];
      const home =
        shape.isFolded && shape.groupOf.get(node.hangsOnSwitches() ? node.peers()[0] : node);
      trail = [...(home ? [[home.name, home.href()]] : []), [chosen[0].name()]];
      scene = sceneAround(shape, [node], width);
      showPart(side, chosen[0], this.data_, fabric, colouring);
    } else if (remark) {
      chosen = fabric.partsOf(remark);
      trail = [[remark.id]];
      const subjects = [...new Set(chosen.map((part) => part.node))];
      const areFew = subjects.length > 0 && subjects.length <= MOST_SUBJECTS;
      scene = areFew ? sceneAround(shape, subjects, width) : undefined;
      showRemark(side, remark, fabric);
    } else if (group) {
      trail = [[group.name]];
      scene = sceneOfGroup(shape, group, width);
      const isHere = (/** !FabricNode */ each) =>
        (each.hangsOnSwitches() ? each.peers() : [each]).some(
          (box) => shape.groupOf.get(box) === group,
        );
      showOverview(side, this.data_, fabric, colouring, isHere);
    } else if (text !== null) {
      chosen = search(fabric, text);
      trail = [['Search']];
      showMatches(side, chosen);
    } else {
      showOverview(side, this.data_, fabric, colouring);
    }
    if (d3.select('#search').property('value') !== (text ?? '')) {
      d3.select('#search').property('value', text ?? '');
    }
    d3.selectAll('#modes a').attr('aria-current', (mode) => mode === colouring);
    showTrail([['Whole fabric', hrefOf({whole: ''})], ...trail]);
    showLegend(colouring, fabric);
    this.drawing_.show(scene || sceneOfWhole(shape, width), colouring, chosen, fabric.hadLoad);
  }
}

/** @param {!Array<!Array<string>>} steps each as its name and, unless it is where we are, its link */
function showTrail(steps) {
  const path = d3.select('#path').text('');
  for (const [name, href] of steps) {
    if (href) {
      appendLink(path, name, href);
    } else {
      path.append('span').text(name);
    }
  }
}

new Report(/** @type {!ReportData} */ (JSON.parse(d3.select('#data').text()))).start();
