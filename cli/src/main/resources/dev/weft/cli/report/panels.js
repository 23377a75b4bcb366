// The panel beside the drawing: what is wrong, the worst links, and the results of a search.

const RANKED = 10;

/**
 * @param {!Colouring} colouring
 * @param {!Fabric} fabric
 */
function showLegend(colouring, fabric) {
  const legend = d3.select('#legend').text('');
  colouring.legend.forEach(({colour, label}) => appendSwatch(legend.append('span'), colour, label));
  if (colouring !== BY_FAULT && fabric.nodes.some((node) => node.wasDown)) {
    appendSwatch(legend.append('span'), VIOLET, 'was down');
  }
}

/**
 * @param {?} side a d3 selection
 * @param {!ReportData} data
 * @param {!Fabric} fabric
 * @param {!Colouring} colouring
 * @param {function(!FabricNode): boolean=} isHere in a group, which nodes to tell of
 */
function showOverview(side, data, fabric, colouring, isHere) {
  if (colouring.shareOf) showRanking(side, fabric, colouring, isHere || (() => true));
  showOutages(side, fabric, (part) => !isHere || isHere(part.node));
  const remarks = data.remarks.filter(
    (remark) => !isHere || fabric.partsOf(remark).some((part) => isHere(part.node)),
  );
  side.append('h2').text(remarks.length === 0 ? 'No findings' : counted(remarks.length, 'finding'));
  listRemarks(side, data, remarks);
  if (!isHere) {
    data.unchecked.forEach((text) =>
      side.append('p').attr('class', 'quiet').text(`Not checked: ${text}`),
    );
  }
}

/**
 * @param {?} side
 * @param {!Fabric} fabric
 * @param {!Colouring} colouring
 * @param {function(!FabricNode): boolean} isHere
 */
function showRanking(side, fabric, colouring, isHere) {
  const shareOf = /** @type {function(!End): number} */ (colouring.shareOf);
  const ends = fabric.nodes
    .filter(isHere)
    .flatMap((node) => node.ends)
    .filter((end) => shareOf(end) > 0);
  side.append('h2').text(colouring.name === 'Load' ? 'Busiest links' : 'Most stalled links');
  if (ends.length === 0) side.append('p').attr('class', 'quiet').text('None');
  const table = side.append('table').attr('id', 'ranking');
  for (const end of d3.sort(ends, (each) => -shareOf(each)).slice(0, RANKED)) {
    const row = table.append('tr');
    const colour = colouring.legend[colouring.classOf(end.cable)].colour;
    appendSwatch(row.append('td'), colour, percent(shareOf(end)));
    appendLink(row.append('td'), `${end.name()} → ${end.far().name()}`, end.href());
  }
}

/**
 * @param {?} side
 * @param {!Fabric} fabric
 * @param {function(!Part): boolean} isWanted
 */
function showOutages(side, fabric, isWanted) {
  const outages = fabric.outages.filter(({part}) => isWanted(part));
  if (outages.length > 0) side.append('h2').text('Down during the run');
  appendSome(side, outages, ({part, outage}) =>
    appendLink(side, outageInWords(part, outage), part.href()).attr('class', 'remark outage'),
  );
}

/**
 * @param {?} side
 * @param {!ReportData} data
 * @param {!Array<!Remark>} remarks
 */
function listRemarks(side, data, remarks) {
  for (const remark of d3.sort(remarks, (each) => -(GRAVITY.get(each.level) || 0))) {
    const href = hrefOf({finding: data.remarks.indexOf(remark) + 1});
    appendLink(side, remark.text, href).attr('class', `remark ${remark.level}`);
  }
}

/**
 * @param {?} side
 * @param {!Remark} remark
 * @param {!Fabric} fabric
 */
function showRemark(side, remark, fabric) {
  side.append('h2').text(`${remark.level} ${remark.id}`);
  const block = side.append('div').attr('class', `remark ${remark.level}`);
  [remark.text, remark.cause].filter(Boolean).forEach((text) => block.append('p').text(text));
  if (remark.remedy) {
    side.append('h2').text('Remedy');
    side.append('p').text(remark.remedy);
  }
  if (remark.ports.length > 0) side.append('h2').text('Where');
  const parts = side.append('div').attr('class', 'parts');
  appendSome(parts, remark.ports, (name) => {
    const part = fabric.part(name);
    return part ? appendLink(parts.append('p'), name, part.href()) : parts.append('p').text(name);
  });
}

/**
 * @param {?} side
 * @param {!Array<!Part>} parts
 */
function showMatches(side, parts) {
  side.append('h2').text(`${parts.length.toLocaleString('en')} found`);
  appendSome(side, parts, (part) => appendLink(side.append('p'), part.name(), part.href()));
}
