// The whole run as a strip, and the throughput of each spell of work, on the timeline's clock.

const AXIS_WIDTH = 62;
const PLOT_HEIGHT = 190;
const CAPTION_ROWS = 3;
const FEWEST_PIXELS_A_SPAN = 5;

const WORK_COLOUR = '#a9c8ec';
const PAUSE_COLOUR = '#fbe3b3';
const MARK_COLOURS = new Map([
  ['step', BLUE],
  ['fault', RED],
  ['failure', RED],
  ['mend', GREEN],
  ['repair', GREEN],
]);

/** @typedef {{from: number, to: number, series: !Array<!Series>}} */
let Spell;

/**
 * Work of microseconds may be seconds apart, so only what overlaps shares a plot.
 * @param {!Array<!Series>} all in the order of their starts
 * @return {!Array<!Spell>}
 */
function spellsOf(all) {
  const spells = [];
  for (const series of all) {
    const [from, to] = d3.extent(series.points, ([ns]) => ns);
    const last = spells[spells.length - 1];
    if (last && from <= last.to) {
      last.to = Math.max(last.to, to);
      last.series.push(series);
    } else if (to > from) {
      spells.push({from, to, series: [series]});
    }
  }
  return spells;
}

/**
 * @param {!Series} series
 * @param {number} pixelNs
 * @return {!Array<{from: number, to: number, rate: number}>} in nanoseconds and bits a second
 */
function ratesOf({points}, pixelNs) {
  const kept = [points[0]];
  const last = points[points.length - 1];
  const leastNs = FEWEST_PIXELS_A_SPAN * pixelNs;
  for (const point of points) {
    const isApart = Math.min(point[0] - kept[kept.length - 1][0], last[0] - point[0]) >= leastNs;
    if (isApart || (point === last && last[0] > kept[0][0])) kept.push(point);
  }
  return d3.pairs(kept, ([from, before], [to, after]) => ({
    from,
    to,
    rate: (8e9 * (after - before)) / (to - from),
  }));
}

/**
 * @param {?} parent a d3 selection
 * @param {?} x a d3 scale of nanoseconds
 * @param {number} y
 * @return {?} a function that draws the axis again for another scale
 */
function appendClock(parent, x, y) {
  const axis = parent.append('g').attr('transform', `translate(0 ${y})`);
  const draw = (scale) => {
    const count = Math.max(2, (scale.range()[1] - scale.range()[0]) / 110);
    const step = d3.tickStep(...scale.domain(), count) / 1e9;
    const digits = Math.min(9, d3.precisionFixed(step));
    axis.call(
      d3
        .axisBottom(scale)
        .ticks(count)
        .tickFormat((ns) => `${(ns / 1e9).toFixed(digits)} s`),
    );
  };
  draw(x);
  return draw;
}

class Charts {
  /**
   * @param {!ReportData} data
   * @param {!Fabric} fabric
   * @param {!Address} address
   */
  constructor(data, fabric, address) {
    /** @private @const */ this.data_ = data;
    /** @private @const */ this.fabric_ = fabric;
    /** @private @const */ this.address_ = address;
    /** @private @const {!Array<!Spell>} */ this.spells_ = spellsOf(data.drawing.series);
    /** @private @const {!Array<!Line>} */
    this.marks_ = data.timeline.lines.filter(
      (line) => line.ns >= 0 && MARK_COLOURS.has(roleOf(line)),
    );
    const key = [
      [BLUE, 'step'],
      [RED, 'fault or failure'],
      [GREEN, 'repair'],
      [WORK_COLOUR, 'traffic, job or I/O'],
    ];
    key.forEach(([colour, label]) =>
      appendSwatch(d3.select('#marks').append('span'), colour, label),
    );
    d3.select('#time').property('hidden', this.marks_.length + this.spells_.length === 0);
  }

  /** Draws them all, for the present width and address. */
  show() {
    if (d3.select('#time').property('hidden')) return;
    this.showStrip_();
    const plots = d3.select('#plots').text('');
    const panes = this.spells_.map(() => plots.append('div'));
    this.spells_.forEach((spell, index) => this.showSpell_(panes[index], spell));
    const {series, workloads} = this.data_.drawing;
    if (workloads > series.length) {
      const note = `Only the first ${series.length} of ${counted(workloads, 'workload')} are drawn.`;
      plots.append('p').attr('class', 'quiet').text(note);
    }
  }

  /** @private */
  showStrip_() {
    const outages = this.fabric_.outages.slice(0, 8);
    const bottom = 36 + 16 * outages.length;
    const svg = d3
      .select('#strip')
      .text('')
      .attr('height', bottom + 22);
    const end = d3.max([
      ...this.marks_.map((line) => line.ns),
      ...this.spells_.map(({to}) => to),
      1,
    ]);
    const width = widthOf(svg);
    const x = d3.scaleLinear([0, 1.02 * end], [30, width - 30]).clamp(true);
    const bar = (from, to, y, colour, href, label) => {
      const link = svg.append('a').attr('href', href).attr('aria-label', label);
      const [left, right] = [x(from), Math.max(x(from) + 4, x(to))];
      link
        .append('rect')
        .attr('x', left)
        .attr('y', y)
        .attr('width', right - left)
        .attr('height', 13)
        .attr('fill', colour);
      explain(link, () => [label]);
      return link;
    };
    for (const {from, to, series} of this.spells_) {
      const label = `${series.map(({name}) => name).join(', ')}, from ${clock(from)} to ${clock(to)}`;
      bar(from, to, 19, WORK_COLOUR, hrefOf({time: from}), label);
    }
    outages.forEach(({part, outage}, index) => {
      const y = 35 + 16 * index;
      const isLate = x(outage.from) > width / 2;
      bar(
        outage.from,
        outage.until ?? 2 * end,
        y,
        '#e3c6f2',
        part.href(),
        outageInWords(part, outage),
      )
        .append('text')
        .attr('x', x(outage.from) + (isLate ? -4 : 4))
        .attr('y', y + 10)
        .attr('text-anchor', isLate ? 'end' : 'start')
        .text(`${part.name()} down`);
    });
    const marks = svg
      .append('g')
      .selectAll('a')
      .data(d3.sort(this.marks_, (line) => ['fault', 'failure'].includes(roleOf(line))))
      .join('a')
      .attr('tabindex', -1)
      .attr('href', (line) => hrefOf({time: line.ns}));
    marks
      .append('path')
      .attr(
        'd',
        (line) => `M${x(line.ns)},${roleOf(line) === 'repair' ? '18l-5,12h10z' : '17l-6,-14h12z'}`,
      )
      .attr('fill', (line) => MARK_COLOURS.get(roleOf(line)));
    explain(marks, (line) => [clock(line.ns), line.text]);
    appendClock(svg, x, bottom);
    const [ns] = this.address_.numbers('time');
    if (ns >= 0)
      svg
        .append('path')
        .attr('class', 'cursor')
        .attr('d', `M${x(ns)},0V${bottom}`);
  }

  /**
   * @private
   * @param {?} pane a d3 selection
   * @param {!Spell} spell
   */
  showSpell_(pane, spell) {
    const isWithin = (/** number */ ns) => ns >= spell.from && ns <= spell.to;
    const pauses = this.data_.pauses.filter((pause) => isWithin(pause.start_ns));
    const key = pane.append('div').attr('class', 'key');
    spell.series.forEach(({name}, index) =>
      appendSwatch(key.append('span'), seriesColour(index), name),
    );
    if (pauses.length > 0) appendSwatch(key.append('span'), PAUSE_COLOUR, 'I/O paused');
    const marks = this.marks_.filter((line) => isWithin(line.ns));
    new Plot(pane.append('svg'), spell, marks, pauses, this.address_).show();
  }
}

/**
 * @param {number} index
 * @return {string} never that of a fault or a repair
 */
function seriesColour(index) {
  return [BLUE, '#ee7b22', '#17a2b8', '#8c564b', '#c2549d', '#6b7280'][index % 6];
}
