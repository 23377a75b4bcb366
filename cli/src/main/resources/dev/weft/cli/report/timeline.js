// The timeline, in which each time leads to the charts and each name to the drawing.

/** The first that fits a line's kind gives its role. A step that none fits is a plain step. */
const ROLES = new Map([
  ['failure', /^(expectation_failed|flows_failed|credit_deadlock|io_problem|datagrams_lost)$/],
  ['routine', /^expectation_met$/],
  ['repair', /^(subnet_up|flows_resumed|srp_path_reconnected)$/],
  [
    'trouble',
    /^(link_lost|flows_stalled|sweep_warning|srp_path_(lost|failing|removed))$|_refused$/,
  ],
  [
    'mend',
    /^(link_up|power_on|target_up|start_sm|undrain|heal|controller_failback)$|^(mad|bit|silent|reject).*_ended$/,
  ],
  ['fault', /^(link_down|link_cleared|power_off|reboot|target_down|stop_sm|controller_failover)$/],
]);
const FAULTY_STEPS = /^(mad_|bit_errors|silent_sma|reject_sets|cable_rate|remove_cable|move_cable)/;

/**
 * @param {!Line} line
 * @return {string}
 */
function roleOf(line) {
  const [role] = [...ROLES].find(([, kinds]) => kinds.test(line.kind)) || [];
  if (role) return role === 'repair' && line.ns <= 0 ? 'routine' : role;
  if (line.source === 'scenario') return FAULTY_STEPS.test(line.kind) ? 'fault' : 'step';
  return line.kind.endsWith('_ended') ? 'result' : 'routine';
}

class Timeline {
  /**
   * @param {!ReportData} data
   * @param {!Fabric} fabric
   */
  constructor({timeline: {lines, omitted}}, fabric) {
    const section = d3.select('#timeline').property('hidden', lines.length === 0);
    /** @private @const {!Array<!Line>} */ this.lines_ = lines;
    /** @private @const {?} */ this.pane_ = section.append('div').attr('id', 'lines');
    /** @private @const {?} */
    this.rows_ = this.pane_
      .append('table')
      .selectAll('tr')
      .data(lines)
      .join('tr')
      .attr('class', roleOf);
    this.rows_.each((line, index, rows) => showLine(d3.select(rows[index]), line, fabric));
    if (omitted > 0) {
      const note = `${counted(omitted, 'later line')} left out; --json has them all.`;
      section.append('p').attr('class', 'quiet').text(note);
    }
    this.scrollTo_(lines.findIndex((line) => line.ns >= 0));
  }

  /**
   * Marks the last lines up to a time, and brings them into the pane.
   * @param {number|undefined} ns
   */
  follow(ns) {
    const latest =
      ns === undefined
        ? undefined
        : d3.max(
            this.lines_.filter((line) => line.ns <= ns),
            (line) => line.ns,
          );
    this.rows_.classed('chosen', (line) => line.ns === latest);
    this.scrollTo_(this.lines_.findIndex((line) => line.ns === latest));
  }

  /**
   * @private
   * @param {number} index
   */
  scrollTo_(index) {
    const [row, pane] = [this.rows_.nodes()[index], this.pane_.node()];
    const below = row ? row.offsetTop - pane.scrollTop : 0;
    if (row && (below < 0 || below > pane.clientHeight - 30)) pane.scrollTop = row.offsetTop - 60;
  }
}

/**
 * @param {?} row a d3 selection
 * @param {!Line} line
 * @param {!Fabric} fabric
 */
function showLine(row, line, fabric) {
  appendLink(row.append('td'), clock(line.ns), hrefOf({time: line.ns}));
  row.append('td').text(line.source);
  if (line.count === 1) {
    appendWithLinks(row.append('td'), line.text, fabric);
    return;
  }
  const storm = row.append('td').append('details');
  storm.append('summary').text(`${counted(line.count, 'trap')}, beginning with ${line.text}`);
  line.details.forEach((text) => appendWithLinks(storm.append('p'), text, fabric));
  if (line.count > line.details.length) {
    storm.append('p').text(`and ${(line.count - line.details.length).toLocaleString('en')} more`);
  }
}

/**
 * @param {?} parent
 * @param {string} text in which each name of a node or a port becomes a link
 * @param {!Fabric} fabric
 */
function appendWithLinks(parent, text, fabric) {
  for (const word of text.split(/([\s,;()]+|:\s)/)) {
    const part = fabric.part(word);
    if (part) {
      appendLink(parent, word, part.href());
    } else {
      parent.node().append(word);
    }
  }
}
