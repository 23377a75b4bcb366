// Finds what an administrator would paste: a name, a port, a LID, a GUID or a GID.

/** Each word of a pasted line costs a pass over the fabric. */
const MOST_WORDS = 24;

/**
 * @param {!Fabric} fabric
 * @param {string} text
 * @return {!Array<!Part>} with the exact matches first
 */
function search(fabric, text) {
  const wanted = text
    .trim()
    .replace(/^["']|["',]$/g, '')
    .toLowerCase();
  if (!wanted) return [];
  const found = [
    ...exactly(fabric, wanted),
    ...fabric.nodes
      .filter((node) => `${node.name}\n${node.description}`.toLowerCase().includes(wanted))
      .map((node) => new Part(node)),
    ...byEndOfGuid(fabric, wanted),
  ];
  const parts = found.length > 0 ? found : wordsOf(wanted).flatMap((word) => exactly(fabric, word));
  return [...new Map(parts.map((part) => [part.name(), part])).values()];
}

/**
 * @param {!Fabric} fabric
 * @param {string} wanted
 * @return {!Array<!Part>}
 */
function exactly(fabric, wanted) {
  return [...byName(fabric, wanted), ...byPort(fabric, wanted), ...byAddress(fabric, wanted)];
}

/**
 * @param {string} line in lower case, such as one of a log or of a tool's output
 * @return {!Array<string>} its words, without domains and without numbers not called a LID
 */
function wordsOf(line) {
  return (line.match(/\b[ds]?lid[\s:=]+\w+|[^\s=(),]+/g) || [])
    .map((word) => word.replace(/^["']|["':.]+$/g, '').replace(/\.[a-z][\w.-]*$/, ''))
    .filter((word) => !/^(?:\d{0,5}|0x[\da-f]{1,4})$/.test(word))
    .slice(0, MOST_WORDS);
}

/**
 * @param {!Fabric} fabric
 * @param {string} wanted a node's name, description or GUID, or a host's name
 * @return {!Array<!Part>}
 */
function byName(fabric, wanted) {
  const guid = guidIn(wanted);
  return fabric.nodes
    .filter((node) => {
      const name = node.name.toLowerCase();
      const names = [name, name.split('/')[0], name.replace('/', ':')];
      return (
        [...names, node.description.toLowerCase()].includes(wanted) ||
        node.guid.slice(0, 18) === guid
      );
    })
    .map((node) => new Part(node));
}

/**
 * @param {!Fabric} fabric
 * @param {string} wanted such as leaf1:7, leaf1[7], leaf1/P7, leaf1 7 or leaf1 port 7
 * @return {!Array<!Part>}
 */
function byPort(fabric, wanted) {
  const [, name, number] = wanted.match(/^"?(.+?)"?\s*(?::|\[|\/p?|\sport\s|\s)(\d+)\]?$/) || [];
  const port = Number(number);
  return (name ? byName(fabric, name) : [])
    .filter(({node}) => port <= node.portCount)
    .map(({node}) => new Part(node, port));
}

/**
 * @param {!Fabric} fabric
 * @param {string} wanted a LID, or a port's GUID or GID
 * @return {!Array<!Part>}
 */
function byAddress(fabric, wanted) {
  const lid = Number(wanted.match(/^(?:[ds]?lid[\s:=]*)?(\d{1,5}|0x[\da-f]{1,4})$/)?.[1]);
  const guid = guidIn(wanted);
  return fabric.nodes.flatMap((node) =>
    node.addresses
      .filter((own) => own.guid === guid || (lid > 0 && lid >= own.lid && lid < own.lid + own.lids))
      .map((own) => new Part(node, own.port)),
  );
}

/**
 * @param {!Fabric} fabric
 * @param {string} wanted
 * @return {!Array<!Part>} those with these digits in a GUID
 */
function byEndOfGuid(fabric, wanted) {
  const digits = wanted.replace(/^0x|:/g, '');
  const has = (/** {guid: string} */ each) => each.guid.includes(digits);
  return /^[\da-f]{6,15}$/.test(digits)
    ? fabric.nodes
        .filter((node) => has(node) || node.addresses.some(has))
        .map((node) => new Part(node))
    : [];
}

/**
 * @param {string} text in lower case
 * @return {string} the GUID that it spells, as 0x and 16 digits, or nothing
 */
function guidIn(text) {
  const bare = text.replace(/^(?:(?:node|port)?\s*guid[\s:=]*|[shr]-)?(?:0x)?/, '');
  const groups = bare.split(/[:.\s-]+/);
  const isBytes = groups.length === 8 && groups.every((group) => group.length <= 2);
  // The last four groups of a GID are its port's GUID.
  const digits = isBytes
    ? groups.map((group) => group.padStart(2, '0'))
    : groups.length >= 4
      ? groups.slice(-4).map((group) => group.padStart(4, '0'))
      : [bare.slice(-16)];
  const isGuid = /^[\da-f:.\s-]{5,}$/.test(bare) && /^[\da-f]{1,16}$/.test(digits.join(''));
  return isGuid ? `0x${digits.join('').padStart(16, '0')}` : '';
}
