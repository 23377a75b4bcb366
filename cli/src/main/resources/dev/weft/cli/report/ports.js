// The panel of one node, with a row for each of its ports.

/**
 * @param {?} side a d3 selection
 * @param {!Part} part
 * @param {!ReportData} data
 * @param {!Fabric} fabric
 * @param {!Colouring} colouring
 */
function showPart(side, part, data, fabric, colouring) {
  const {node} = part;
  const note = (/** string */ text) => side.append('p').attr('class', 'quiet').text(text);
  side.append('h2').text(part.name());
  note(node.description);
  note(`Node GUID ${node.guid}`);
  for (const {port, guid, lid} of node.addresses) {
    note(
      [port ? `Port ${port}: GUID ${guid}` : '', lid ? `LID ${lid}` : 'no LID']
        .filter(Boolean)
        .join(', '),
    );
  }
  const end = part.cabled();
  if (end) linkInWords(end, fabric.hadLoad).forEach((text) => side.append('p').text(text));
  const isHere = (/** !Part */ other) =>
    other.node === node || (other.port > 0 && other.cabled()?.far().node === node);
  listRemarks(
    side,
    data,
    data.remarks.filter((remark) => fabric.partsOf(remark).some(isHere)),
  );
  showOutages(side, fabric, isHere);
  showPorts(side.append('table').attr('id', 'ports'), part, fabric.hadLoad, colouring);
}

/**
 * @param {?} table
 * @param {!Part} chosen
 * @param {boolean} hadLoad
 * @param {!Colouring} colouring
 */
function showPorts(table, chosen, hadLoad, colouring) {
  const heading = table.append('tr');
  ['Port', 'Cabled to', 'Rate'].forEach((text) => heading.append('th').text(text));
  for (const text of hadLoad ? ['Load', 'Stalled'] : []) {
    heading.append('th').text(text).append('div').text('out / in');
  }
  for (const port of d3.range(1, chosen.node.portCount + 1)) {
    const end = new Part(chosen.node, port).cabled();
    const row = table.append('tr').classed('chosen', port === chosen.port);
    const colour = end ? colouring.legend[colouring.classOf(end.cable)].colour : 'transparent';
    appendSwatch(row.append('td'), colour, String(port));
    if (!end) {
      row.append('td').attr('class', 'quiet').attr('colspan', 4).text('empty');
      continue;
    }
    const far = end.far();
    appendLink(row.append('td'), far.name(), far.href());
    const shares = [
      [end.busy, far.busy],
      [end.stalled, far.stalled],
    ].map((both) => both.map(percent).join(' / '));
    for (const text of [end.cable.state(), ...(hadLoad ? shares : [])]) {
      row.append('td').attr('class', 'short').text(text);
    }
  }
}
