// The page of weft compare: its table, and a chart for each figure.

const PLOT_WIDTH = 640;
const CURVE_HEIGHT = 320;
const BAR_PITCH = 28;
const WHISKER_INK = '#1d2733';

/** For each kind of workload, its figures. The scale turns a value into the title's unit. */
const COMPARED_FIGURES = {
  collective: [
    {key: 'busbw', title: 'Bus bandwidth (GB/s), more is better', scale: 1},
    {key: 'time_ns', title: 'Time (us), less is better', scale: 1e-3},
  ],
  training: [{key: 'time_ns', title: 'Time of an iteration (us), less is better', scale: 1e-3}],
  traffic: [
    {key: 'throughput_gbps', title: 'Throughput (Gb/s), more is better', scale: 1},
    {key: 'slowest_flow_gbps', title: 'Slowest flow (Gb/s), more is better', scale: 1},
  ],
};

/** @param {?} page */
function showComparison(page) {
  document.title = `weft: ${page.title}`;
  d3.select('#title').text(page.title);
  showComparisonTable(page.columns);
  d3.select('#failures')
    .selectAll('p')
    .data(page.failures)
    .join('p')
    .attr('class', 'remark error')
    .text((line) => line);

  const hasOneFabric = page.rows.every((row) => row.fabric === page.rows[0].fabric);
  const labelOf = (row) => {
    const values = Object.entries(row.values).map(([key, value]) => `${key}=${value}`);
    return (hasOneFabric && values.length > 0 ? values : [row.fabric, ...values]).join(', ');
  };
  const isSweep = d3
    .groups(page.rows, labelOf)
    .some(([, rows]) => new Set(rows.map((row) => row.bytes)).size > 1);
  for (const {key, title, scale} of COMPARED_FIGURES[page.kind]) {
    const points = page.rows.map((row) => ({
      label: labelOf(row),
      bytes: row.bytes,
      failed: row.failed,
      mean: row[key]?.mean * scale,
      min: row[key]?.min * scale,
      max: row[key]?.max * scale,
    }));
    const section = d3.select('#charts').append('section');
    section.append('h2').text(title);
    if (isSweep) {
      plotCurves(section, points, key === 'time_ns');
    } else {
      plotBars(section, points);
    }
  }
  d3.select('#charts')
    .append('section')
    .attr('class', 'quiet')
    .text('Each figure is the mean of the runs that completed. A whisker spans their range.');
}

/** @param {!Array<?>} columns */
function showComparisonTable(columns) {
  const addLine = (tag, textOf) =>
    d3
      .select('#table')
      .append('tr')
      .selectAll(tag)
      .data(columns)
      .join(tag)
      .classed('number', (column) => column.is_number)
      .text(textOf);
  addLine('th', (column) => column.heading);
  columns[0].cells.forEach((cell, row) => addLine('td', (column) => column.cells[row]));
}

/**
 * @param {?} section a d3 selection
 * @param {!Array<?>} points
 */
function plotBars(section, points) {
  const bottom = points.length * BAR_PITCH;
  const svg = section.append('svg').attr('height', bottom + 24);
  const plot = svg.append('g');
  const x = d3.scaleLinear([0, d3.max(points, (point) => point.max) || 1], [0, PLOT_WIDTH]).nice();
  const bars = plot
    .selectAll('g')
    .data(points)
    .join('g')
    .attr('transform', (point, index) => `translate(0 ${(index + 0.5) * BAR_PITCH})`);
  const labels = bars
    .append('text')
    .attr('x', -8)
    .attr('dy', '0.35em')
    .attr('text-anchor', 'end')
    .text((point) => point.label);
  const measured = bars.filter((point) => !isNaN(point.mean));
  measured
    .append('rect')
    .attr('y', -9)
    .attr('height', 18)
    .attr('width', (point) => x(point.mean))
    .attr('fill', '#7fa9dc');
  measured
    .filter((point) => point.max > point.min)
    .append('path')
    .attr('d', ({min, max}) => `M${x(min)},-5v10m0,-5H${x(max)}m0,-5v10`)
    .attr('fill', 'none')
    .attr('stroke', WHISKER_INK);
  bars
    .append('text')
    .attr('x', (point) => x(point.max || 0) + 8)
    .attr('dy', '0.35em')
    .attr('fill', (point) => (point.failed > 0 ? '#d1242f' : WHISKER_INK))
    .text(({mean, failed}) =>
      [isNaN(mean) ? '' : d3.format(',.4~r')(mean), failed > 0 ? `${failed} failed` : '']
        .filter((part) => part)
        .join(', '),
    );
  plot.append('g').attr('transform', `translate(0 ${bottom})`).call(d3.axisBottom(x));
  const left = d3.max(labels.nodes(), (text) => text.getComputedTextLength()) + 12;
  plot.attr('transform', `translate(${left})`);
  svg.attr('width', left + PLOT_WIDTH + 140);
}

/**
 * @param {?} section a d3 selection
 * @param {!Array<?>} all the points of every design
 * @param {boolean} isLogarithmic
 */
function plotCurves(section, all, isLogarithmic) {
  const points = all.filter((point) => point.min > 0).sort((a, b) => a.bytes - b.bytes);
  const labels = [...new Set(all.map((point) => point.label))];
  const colour = d3.scaleOrdinal(
    labels,
    labels.length > 10 ? d3.quantize(d3.interpolateTurbo, labels.length) : d3.schemeTableau10,
  );
  const legend = section.append('p').attr('class', 'legend').selectAll('span').data(labels);
  const entries = legend.join('span');
  entries.append('i').style('background', colour);
  const hasFailed = (label) => all.some((point) => point.label === label && point.failed > 0);
  entries.append('bdi').text((label) => label + (hasFailed(label) ? ' (runs failed)' : ''));

  const plot = section
    .append('svg')
    .attr('width', PLOT_WIDTH + 110)
    .attr('height', CURVE_HEIGHT + 36)
    .append('g')
    .attr('transform', 'translate(64 10)');
  const sizes = [...new Set(points.map((point) => point.bytes))];
  const x = d3.scaleLog(d3.extent(sizes), [12, PLOT_WIDTH]);
  const least = isLogarithmic ? 0.8 * d3.min(points, (point) => point.min) : 0;
  const y = (isLogarithmic ? d3.scaleLog() : d3.scaleLinear())
    .domain([least, 1.05 * d3.max(points, (point) => point.max)])
    .range([CURVE_HEIGHT, 0]);
  const everyNth = Math.ceil(sizes.length / 12);
  const ticks = sizes.filter((size, index) => index % everyNth === 0);
  plot.append('g').call(d3.axisLeft(y).ticks(6, ',~r'));
  plot
    .append('g')
    .attr('transform', `translate(0 ${CURVE_HEIGHT})`)
    .call(d3.axisBottom(x).tickValues(ticks).tickFormat(sizeInWords));
  const line = d3.line(
    (point) => x(point.bytes),
    (point) => y(point.mean),
  );
  for (const [label, own] of d3.groups(points, (point) => point.label)) {
    const curve = plot.append('g').attr('stroke', colour(label)).attr('fill', 'none');
    curve.append('path').attr('class', 'curve').attr('d', line(own)).attr('stroke-width', 2);
    for (const {bytes, mean, min, max} of own) {
      curve.append('path').attr('d', `M${x(bytes) - 4},${y(min)}h8m-4,0V${y(max)}m-4,0h8`);
      curve
        .append('circle')
        .attr('cx', x(bytes))
        .attr('cy', y(mean))
        .attr('r', 3)
        .attr('fill', colour(label))
        .append('title')
        .text(`${label}: ${d3.format(',.4~r')(mean)} at ${sizeInWords(bytes)}`);
    }
  }
}

/**
 * @param {number} bytes
 * @return {string}
 */
function sizeInWords(bytes) {
  const power = Math.floor(Math.log2(bytes) / 10);
  return Number.isInteger(bytes / 1024 ** power)
    ? `${bytes / 1024 ** power} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`
    : `${d3.format('.3~s')(bytes)}B`;
}

showComparison(JSON.parse(d3.select('#data').text()));
