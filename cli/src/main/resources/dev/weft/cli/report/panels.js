// The parts of the page that are text. Whatever came from the fabric is set with text(), never as markup.

const MOST_LISTED = 100;

/** @typedef {function(!FabricNode): void} */
let Select;

/**
 * @param {?} parent a d3 selection
 * @param {string} text
 * @param {!FabricNode|undefined} node
 * @param {!Select} select
 */
function appendLink(parent, text, node, select) {
  if (node) {
    const found = node;
    parent
      .append('button')
      .attr('class', 'link')
      .text(text)
      .on('click', () => select(found));
  } else {
    parent.append('span').text(`${text} `);
  }
}

/**
 * @param {?} parent
 * @param {string} colour
 */
function appendSwatch(parent, colour) {
  parent.append('i').style('background', colour);
}

/**
 * Lists the first of some items, and says how many are left.
 * @template T
 * @param {?} parent
 * @param {!Array<T>} items
 * @param {function(T): ?} append
 */
function appendSome(parent, items, append) {
  items.slice(0, MOST_LISTED).forEach(append);
  if (items.length > MOST_LISTED) {
    const left = (items.length - MOST_LISTED).toLocaleString('en');
    parent.append('span').attr('class', 'quiet').text(`and ${left} more`);
  }
}

/** @param {!Colouring} colouring */
function showLegend(colouring) {
  const legend = d3.select('#legend').text('');
  for (const {colour, label} of colouring.legend) {
    const entry = legend.append('span');
    appendSwatch(entry, colour);
    entry.node().append(label);
  }
}

/**
 * @param {!FabricNode} node
 * @param {!Colouring} colouring
 * @param {boolean} hadTraffic
 * @param {!Select} select
 */
function showNode(node, colouring, hadTraffic, select) {
  const side = d3.select('#side').text('');
  side.append('h2').text(node.name);
  side.append('p').attr('class', 'quiet').text(node.description);
  side.append('p').attr('class', 'quiet').text(node.guid);
  const table = side.append('table');
  const heading = table.append('tr');
  ['Port', 'Cabled to', 'Rate', ...(hadTraffic ? ['Sent', 'Stalled'] : [])].forEach((text) =>
    heading.append('th').text(text),
  );
  for (const end of node.ends) {
    const row = table.append('tr');
    const port = row.append('td');
    appendSwatch(port, colouring.legend[colouring.classOf(end.cable)].colour);
    port.node().append(String(end.port));
    appendLink(row.append('td'), end.far().name(), end.far().node, select);
    row.append('td').text(end.cable.isActive ? end.cable.rate : 'not active');
    if (hadTraffic) {
      [end.busy, end.stalled].forEach((share) =>
        row.append('td').text(`${Math.round(100 * share)}%`),
      );
    }
  }
}

/**
 * @param {!Array<!FabricNode>} nodes
 * @param {!Select} select
 */
function showMatches(nodes, select) {
  const side = d3.select('#side').text('');
  side.append('h2').text(`${nodes.length.toLocaleString('en')} found`);
  appendSome(side, nodes, (node) => appendLink(side.append('p'), node.name, node, select));
}

/** @param {!Array<!Remark>} remarks */
function showOverview(remarks) {
  const side = d3.select('#side').text('');
  side.append('h2').text(remarks.length === 0 ? 'No findings' : 'Findings');
  appendSome(side, remarks, (remark) =>
    side.append('p').attr('class', `remark ${remark.level}`).text(remark.text),
  );
  side
    .append('p')
    .attr('class', 'quiet')
    .text(
      'Hosts are the cells under their switches. Click a node for its ports, scroll to zoom, and drag to move.',
    );
}

/**
 * @param {!Array<!Remark>} remarks
 * @param {!Fabric} fabric
 * @param {!Select} select
 */
function showRemarks(remarks, fabric, select) {
  const section = d3.select('#findings').property('hidden', remarks.length === 0);
  for (const remark of remarks) {
    const block = section.append('div').attr('class', `remark ${remark.level}`);
    block.append('p').append('b').text(`${remark.level} ${remark.id}: ${remark.text}`);
    [remark.cause, remark.remedy].filter(Boolean).forEach((text) => block.append('p').text(text));
    const ports = block.append('p');
    appendSome(ports, remark.ports, (name) => appendLink(ports, name, fabric.nodeAt(name), select));
  }
}

/** @param {!ReportData} data */
function showTimeline(data) {
  const section = d3.select('#timeline').property('hidden', data.timeline.length === 0);
  const table = section.append('div').append('table');
  for (const line of data.timeline) {
    const row = table.append('tr').classed('scenario', line.source === 'scenario');
    [`${(line.ns / 1e9).toFixed(6)} s`, line.source, line.text].forEach((text) =>
      row.append('td').text(text),
    );
  }
  if (data.omitted > 0) {
    section
      .append('p')
      .attr('class', 'quiet')
      .text(`${data.omitted} later lines are left out; --json has them all.`);
  }
}
