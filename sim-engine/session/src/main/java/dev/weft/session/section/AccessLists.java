package dev.weft.session.section;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.host.scsi.PortId;
import dev.weft.simulator.host.srp.targets.AccessList;
import dev.weft.topology.Guids;
import dev.weft.topology.Node;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Located;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads the {@code allow} of targets, and keeps a warning for each member that can match no port.
 */
final class AccessLists {
  private static final Pattern GUID =
      Pattern.compile("0[xX]\\p{XDigit}{1,16}|\\p{XDigit}{16}|\\p{XDigit}{4}(:\\p{XDigit}{4}){3}");
  private static final Pattern INITIATOR_ID = Pattern.compile("(0[xX])?\\p{XDigit}{32}");

  /** No port's name has two colons and only such digits. */
  private static final Pattern GID = Pattern.compile("\\p{XDigit}{0,4}(:\\p{XDigit}{0,4}){2,8}");

  private final PortSelector names;
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Set<Long> portGuids = new HashSet<>();

  AccessLists(PortSelector names) {
    this.names = names;
  }

  List<String> warnings() {
    return List.copyOf(warnings);
  }

  AccessList read(List<Located<String>> members) {
    Set<Long> guids = new HashSet<>();
    Set<PortId> identifiers = new HashSet<>();
    for (Located<String> member : members) {
      String text = member.value();
      if (GUID.matcher(text).matches()) {
        long guid = HexFormat.fromHexDigitsToLong(digits(text));
        guids.add(guid);
        warnUnlessPort(member, guid, guid);
      } else if (INITIATOR_ID.matcher(text).matches() || GID.matcher(text).matches()) {
        PortId id =
            PortId.from(
                ByteBuffer.wrap(
                    text.contains(":") ? gid(member) : HexFormat.of().parseHex(digits(text))));
        identifiers.add(id);
        // The I/O class of SRP's revision 10 has the GUID first.
        warnUnlessPort(member, id.low(), id.high());
      } else {
        names
            .hostPorts(member)
            .forEach(port -> guids.add(names.topology().node(port).endPort(port.port()).guid()));
      }
    }
    return new AccessList(guids, identifiers, members.stream().map(Located::value).toList());
  }

  private void warnUnlessPort(Located<String> member, long guid, long otherGuid) {
    List<Node> nodes = names.topology().nodes();
    if (portGuids.isEmpty()) {
      nodes.forEach(node -> node.endPorts().forEach(port -> portGuids.add(port.guid())));
    }
    if (!portGuids.contains(guid) && !portGuids.contains(otherGuid)) {
      String hint =
          nodes.stream()
              .filter(node -> node.guid() == guid)
              .findFirst()
              .map(
                  node ->
                      "; it is the node GUID of %s, whose ports have %s"
                          .formatted(
                              node.name(),
                              Words.list(
                                  node.endPorts().stream()
                                      .map(port -> Guids.format(port.guid()))
                                      .toList())))
              .orElse("");
      warnings.add(
          member
              .location()
              .say("no port has GUID " + Guids.format(guid) + ", so it allows nobody" + hint));
    }
  }

  private static String digits(String text) {
    return text.replaceAll("^0[xX]|:", "");
  }

  private static byte[] gid(Located<String> member) {
    InputException fault =
        member
            .location()
            .error(Quotes.of(member.value()) + " is not a GID, such as fe80::2:c903:0:21");
    try {
      // In brackets it is parsed as an IPv6 address, and never looked up as a name.
      byte[] bytes = InetAddress.getByName("[" + member.value() + "]").getAddress();
      if (bytes.length != Gid.BYTES) {
        throw fault;
      }
      return bytes;
    } catch (UnknownHostException malformed) {
      throw fault;
    }
  }
}
