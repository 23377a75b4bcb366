// Throughput over time, with a mark for each step of the scenario.

const AXIS_WIDTH = 74;
const SPELL_GAP = 28;
const LABEL_ROWS = 6;

/** @typedef {{from: number, to: number, rate: number}} */
let Span;

/**
 * Spells of microseconds may be seconds apart, so each has a plot of its own.
 * @param {!Array<{points: !Array<!Point>}>} spells the bytes delivered so far, at each time
 * @param {!Array<!Line>} timeline
 */
function showThroughput(spells, timeline) {
  d3.select('#throughput').property('hidden', false);
  const svg = d3.select('#chart').text('');
  const {width, height} = svg.node().getBoundingClientRect();
  const courses = spells.map(({points}) => spansOf(points)).filter((spans) => spans.length > 0);
  const most = d3.max(courses.flat(), (span) => span.rate) || 1;
  const y = d3.scaleLinear([0, most], [height - 22, 8]).nice();
  const axis = d3.axisLeft(y).ticks(4).tickFormat(withUnit('b/s'));
  svg.append('g').attr('transform', `translate(${AXIS_WIDTH})`).call(axis);

  const steps = timeline.filter(
    (line) => line.source === 'scenario' && !/^(as expected|FAILED)/.test(line.text),
  );
  const room = (width - AXIS_WIDTH) / courses.length;
  courses.forEach((spans, index) => {
    const plot = svg
      .append('svg')
      .attr('x', AXIS_WIDTH + index * room)
      .attr('width', room - SPELL_GAP);
    plotSpell(plot, room - SPELL_GAP, y, spans, steps);
  });
}

/**
 * @param {?} plot a d3 selection
 * @param {number} width
 * @param {?} y a d3 scale
 * @param {!Array<!Span>} spans
 * @param {!Array<!Line>} steps
 */
function plotSpell(plot, width, y, spans, steps) {
  const [bottom, top] = y.range();
  const start = spans[0].from;
  const end = spans[spans.length - 1].to;
  const whole = d3.scaleLinear([0, (end - start) / 1e9], [0, width]);
  plot.append('rect').attr('width', width).attr('height', bottom).attr('fill', '#f7f9fb');
  const area = plot.append('path').attr('fill', '#cfe0f4').attr('stroke', CHOSEN);
  const marks = plot
    .selectAll('g')
    .data(steps.filter(({ns}) => ns >= start && ns <= end))
    .join('g');
  marks
    .append('line')
    .attr('y1', top)
    .attr('y2', bottom)
    .attr('stroke', INK)
    .attr('stroke-dasharray', '3 3');
  const captions = marks
    .append('text')
    .attr('x', 4)
    .attr('font-size', 11)
    .text((line) => line.text);
  const lengths = captions.nodes().map((text) => text.getComputedTextLength());
  const axis = plot.append('g').attr('transform', `translate(0 ${bottom})`);
  const label = (seconds) =>
    seconds === 0 ? withUnit('s')(start / 1e9) : `+${withUnit('s')(seconds)}`;
  const shape = d3
    .area()
    .y0(bottom)
    .y1((point) => point[1]);

  const draw = (x) => {
    const xOf = (ns) => x((ns - start) / 1e9);
    area.attr(
      'd',
      shape(spans.flatMap(({from, to, rate}) => [from, to].map((ns) => [xOf(ns), y(rate)]))),
    );
    marks.attr('transform', (line) => `translate(${xOf(line.ns)})`);
    stack(captions, lengths, xOf, bottom);
    axis
      .call(
        d3
          .axisBottom(x)
          .ticks(width / 150)
          .tickFormat(label),
      )
      .attr('text-anchor', 'start');
  };
  draw(whole);
  const bounds = [
    [0, 0],
    [width, bottom],
  ];
  const zoom = d3.zoom().scaleExtent([1, 200]).extent(bounds).translateExtent(bounds);
  plot.call(zoom.on('zoom', ({transform}) => draw(transform.rescaleX(whole))));
}

/**
 * Puts each caption in the lowest row that has room. One that finds none waits for a closer zoom.
 * @param {?} captions a d3 selection, in order of time
 * @param {!Array<number>} lengths
 * @param {function(number): number} xOf
 * @param {number} bottom
 */
function stack(captions, lengths, xOf, bottom) {
  const freeFrom = new Array(LABEL_ROWS).fill(-Infinity);
  const rows = captions.data().map((line, index) => {
    const row = freeFrom.findIndex((x) => x <= xOf(line.ns));
    if (row >= 0) freeFrom[row] = xOf(line.ns) + lengths[index] + 8;
    return row;
  });
  captions
    .attr('visibility', (line, index) => (rows[index] < 0 ? 'hidden' : null))
    .attr('y', (line, index) => bottom - 8 - 13 * rows[index]);
}

/**
 * @param {!Array<!Point>} points
 * @return {!Array<!Span>} in nanoseconds and bits a second
 */
function spansOf(points) {
  const between = (from, to) => ({
    from: from.ns,
    to: to.ns,
    rate: (8e9 * (to.bytes - from.bytes)) / (to.ns - from.ns),
  });
  return d3.pairs(points, between).filter((span) => span.to > span.from);
}

/**
 * @param {string} unit
 * @return {function(number): string}
 */
function withUnit(unit) {
  const format = d3.format('.6~s');
  return (value) => format(value).replace(/([^\d.]?)$/, ` $1${unit}`);
}
