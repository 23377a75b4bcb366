// One spell's throughput, with its faults, repairs and pauses.

class Plot {
  /**
   * @param {?} svg a d3 selection
   * @param {!Spell} spell
   * @param {!Array<!Line>} marks
   * @param {!Array<!Pause>} pauses
   * @param {!Address} address
   */
  constructor(svg, spell, marks, pauses, address) {
    /** @private @const {?} */ this.svg_ = svg;
    /** @private @const */ this.spell_ = spell;
    /** @private @const */ this.marks_ = marks;
    /** @private @const */ this.pauses_ = pauses;
    /** @private @const */ this.address_ = address;
    /** @private @const {number} */
    this.width_ = widthOf(svg) - AXIS_WIDTH - 24;
    /** @private @const {?} */ this.whole_ = d3.scaleLinear(
      [spell.from, spell.to],
      [0, this.width_],
    );
    /** @private {?} */ this.x_ = this.whole_;
    /** @private {!Array<!Array<{from: number, to: number, rate: number}>>} */ this.rates_ = [];
  }

  /** Draws it, as far zoomed in as the address says. */
  show() {
    const bottom = PLOT_HEIGHT - 22;
    const frame = this.svg_.append('g').attr('transform', `translate(${AXIS_WIDTH})`);
    frame.append('rect').attr('width', this.width_).attr('height', bottom).attr('fill', '#f7f9fb');
    const axis = frame.append('g');
    const inside = frame.append('svg').attr('width', this.width_).attr('height', bottom);
    const drawClock = appendClock(frame, this.x_, bottom);
    const bounds = [
      [0, 0],
      [this.width_, bottom],
    ];
    const zoom = d3.zoom().scaleExtent([1, 200]).extent(bounds).translateExtent(bounds);
    zoom
      .filter((event) => isZoomGesture(event, d3.zoomTransform(frame.node()).k > 1))
      .on('zoom', ({transform}) => {
        this.x_ = transform.rescaleX(this.whole_);
        drawClock(this.x_);
        this.draw_(inside.text(''), axis, bottom);
      });
    const [from, to] = this.address_.numbers('span');
    const isOwn = from >= this.spell_.from && from < to && to <= this.spell_.to;
    const scale = isOwn ? (this.spell_.to - this.spell_.from) / (to - from) : 1;
    frame
      .call(zoom)
      .call(
        zoom.transform,
        d3.zoomIdentity.scale(scale).translate(isOwn ? -this.whole_(from) : 0, 0),
      );
    zoom.on('end', ({transform}) =>
      this.address_.note('span', transform.k > 1 ? this.x_.domain().map(Math.round).join() : null),
    );
    const timeAt = (event) => this.snap_(d3.pointer(event, frame.node())[0]);
    frame
      .on('pointermove', (event) => showTip(event, this.valuesAt_(timeAt(event))))
      .on('pointerleave', hideTip)
      .on('click', (event) => {
        const ns = timeAt(event);
        this.address_.go(hrefOf({time: ns}));
        // A finger points by tapping.
        showTip(event, this.valuesAt_(ns));
      });
  }

  /**
   * @private
   * @param {?} inside
   * @param {?} axis
   * @param {number} bottom
   */
  draw_(inside, axis, bottom) {
    const x = this.x_;
    this.rates_ = this.spell_.series.map((series) => ratesOf(series, x.invert(1) - x.invert(0)));
    const most = d3.max(this.rates_.flat(), (span) => span.rate) || 1;
    const y = d3.scaleLinear([0, most], [bottom, 6 + 13 * CAPTION_ROWS]).nice(4);
    axis.call(
      d3
        .axisLeft(y)
        .ticks(4)
        .tickFormat((rate) => withUnit(rate, 'b/s')),
    );
    for (const {start_ns: from, duration_ns: length} of this.pauses_) {
      const band = `M${x(from)},0H${Math.max(x(from) + 1, x(from + length))}V${bottom}H${x(from)}z`;
      inside.append('path').attr('class', 'pause').attr('d', band).attr('fill', PAUSE_COLOUR);
    }
    this.rates_.forEach((spans, index) => {
      const points = spans.flatMap(({from, to, rate}) => [from, to].map((ns) => [x(ns), y(rate)]));
      inside
        .append('path')
        .attr('d', d3.area().y0(bottom)(points))
        .attr('stroke', seriesColour(index))
        .attr('fill', seriesColour(index))
        .attr('fill-opacity', 0.15);
    });
    this.drawMarks_(inside, bottom);
    const [ns] = this.address_.numbers('time');
    if (ns >= 0)
      inside
        .append('path')
        .attr('class', 'cursor')
        .attr('d', `M${x(ns)},0V${bottom}`);
  }

  /**
   * Each caption takes the highest row that has room, and faults choose first. One that finds none
   * waits for a closer zoom.
   * @private
   * @param {?} inside
   * @param {number} bottom
   */
  drawMarks_(inside, bottom) {
    const taken = d3.range(CAPTION_ROWS).map(() => []);
    const order = ['failure', 'fault', 'mend', 'step', 'repair'];
    for (const line of d3.sort(this.marks_, (each) => order.indexOf(roleOf(each)))) {
      const [at, colour] = [this.x_(line.ns), MARK_COLOURS.get(roleOf(line))];
      const mark = inside.append('g').attr('class', roleOf(line));
      mark
        .append('path')
        .attr('d', `M${at},${13 * CAPTION_ROWS + 4}V${bottom}`)
        .attr('stroke', colour)
        .attr('stroke-dasharray', '3 3');
      const text = line.text.length > 36 ? `${line.text.slice(0, 35)}…` : line.text;
      const length = RULER.measureText(text).width + 8;
      const left = at + length > this.width_ ? at - length : at;
      const row = taken.findIndex((spans) =>
        spans.every(([from, to]) => left > to || left + length < from),
      );
      if (row >= 0 && at >= 0 && at <= this.width_) {
        taken[row].push([left, left + length]);
        mark
          .append('path')
          .attr('d', `M${at},${2 + 13 * row}v13`)
          .attr('stroke', colour);
        mark
          .append('text')
          .attr('x', left + 4)
          .attr('y', 12 + 13 * row)
          .attr('fill', colour)
          .text(text);
      }
    }
  }

  /**
   * @private
   * @param {number} pixel
   * @return {number} its time, or that of a mark close by
   */
  snap_(pixel) {
    const distance = (/** !Line */ line) => Math.abs(this.x_(line.ns) - pixel);
    const nearest = d3.least(this.marks_, distance);
    return nearest && distance(nearest) < 4 ? nearest.ns : Math.round(this.x_.invert(pixel));
  }

  /**
   * @private
   * @param {number} ns
   * @return {!Array<string>}
   */
  valuesAt_(ns) {
    const rates = this.rates_.flatMap((spans, index) =>
      spans
        .filter(({from, to}) => from <= ns && ns < to)
        .map(({rate}) => `${this.spell_.series[index].name}: ${withUnit(rate, 'b/s')}`),
    );
    const pauses = this.pauses_
      .filter((pause) => pause.start_ns <= ns && ns <= pause.start_ns + pause.duration_ns)
      .map(
        (pause) =>
          `${pause.host} paused for ${withUnit(pause.duration_ns / 1e9, 's')}: ${pause.text}`,
      );
    const marks = this.marks_.filter((line) => line.ns === ns).map((line) => line.text);
    return [clock(ns), ...rates, ...pauses.slice(0, 3), ...marks.slice(0, 5)];
  }
}
