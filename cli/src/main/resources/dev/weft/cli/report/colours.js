// The ways to colour links.

/**
 * A cable's class is an index into the legend. Later classes matter more: they are drawn on top, and
 * give a bundle its colour. A colouring by a share also ranks the ports that send.
 * @typedef {{name: string, legend: !Array<{colour: string, label: string}>,
 *     classOf: function(!Cable): number, shareOf: (function(!End): number|undefined)}}
 */
let Colouring;

const CALM = '#9fb0c3';
const AMBER = '#e69500';
const RED = '#d1242f';
const GREEN = '#1a7f37';
const BLUE = '#1a5fb4';
const VIOLET = '#a347d1';

/**
 * @param {string} name
 * @param {function(!End): number} shareOf
 * @return {!Colouring}
 */
function byShare(name, shareOf) {
  const colours = ['#c9d2dc', '#8fb8de', '#4f9d8f', '#e0b400', '#ee7b22', RED];
  const limits = [0.01, 0.25, 0.5, 0.75, 0.95];
  const labels = ['under 1%', ...limits.map((limit) => `from ${100 * limit}%`)];
  return {
    name,
    legend: colours.map((colour, index) => ({colour, label: labels[index]})),
    classOf: (cable) => d3.bisectRight(limits, Math.max(shareOf(cable.a), shareOf(cable.b))),
    shareOf,
  };
}

/**
 * @param {!Fabric} fabric
 * @return {!Colouring} in which the rarest rates stand out most
 */
function byRate(fabric) {
  const counts = d3
    .rollups(
      fabric.cables,
      (same) => same.length,
      (cable) => cable.rate,
    )
    .sort((a, b) => b[1] - a[1]);
  const rates = counts.map(([rate]) => rate);
  const colourAt = (index) => (index === 0 ? CALM : d3.schemeCategory10[(index - 1) % 10]);
  return {
    name: 'Rate',
    legend: counts.map(([rate, count], index) => ({
      colour: colourAt(index),
      label: `${rate} (${count.toLocaleString('en')})`,
    })),
    classOf: (cable) => rates.indexOf(cable.rate),
    shareOf: undefined,
  };
}

/** @const {!Colouring} */
const BY_FAULT = {
  name: 'Fault',
  legend: [
    {colour: CALM, label: 'sound'},
    {colour: VIOLET, label: 'was down'},
    {colour: AMBER, label: 'warning'},
    {colour: RED, label: 'error'},
    {colour: '#1d2733', label: 'link not active'},
  ],
  classOf: (cable) => (!cable.isActive ? 4 : cable.gravity ? 1 + cable.gravity : +cable.wasDown),
  shareOf: undefined,
};

/**
 * @param {!Fabric} fabric
 * @return {!Array<!Colouring>} with the most telling first
 */
function colourings(fabric) {
  const others = fabric.hadLoad
    ? [byShare('Load', (end) => end.busy), byShare('Stall', (end) => end.stalled)]
    : [];
  others.push(byRate(fabric));
  const hasFault =
    fabric.cables.some((cable) => BY_FAULT.classOf(cable) > 0) ||
    fabric.nodes.some((node) => node.gravity > 0 || node.wasDown);
  return hasFault ? [BY_FAULT, ...others] : [...others, BY_FAULT];
}

/**
 * @param {!Array<!Cable>} cables
 * @param {!Colouring} colouring
 * @return {!End} the port that has most to do with their colour, on a switch if either will do
 */
function worstOf(cables, colouring) {
  const shareOf = colouring.shareOf;
  const weightOf = (/** !End */ end) =>
    (shareOf ? shareOf(end) : colouring.classOf(end.cable)) + (end.node.isSwitch ? 1e-6 : 0);
  return d3.greatest(
    cables.flatMap((cable) => [cable.a, cable.b]),
    weightOf,
  );
}
