package dev.weft.management.partition;

import dev.weft.management.opensm.CNumbers;
import dev.weft.topology.Node;
import dev.weft.topology.PortSpec;
import dev.weft.topology.hostlist.Hostlist;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import java.util.List;
import java.util.OptionalInt;

/** Reads the members of a partition as the fabric file names them. */
final class MemberList {
  static final ValueType<List<Located<PartitionMember>>> TYPE =
      ValueType.listOf(
              ValueType.scalar(
                  "hosts, ports, switches, port GUIDs or a word such as all", MemberList::parse))
          .map(lists -> lists.stream().flatMap(List::stream).toList());

  private MemberList() {}

  /** {@code hosts/hcas:ports}, each part a hostlist and the last two optional. */
  private static List<Located<PartitionMember>> parse(String text, Location location) {
    PortSpec name = PortSpec.parse(text.strip());
    List<String> nodes = Hostlist.expandNodes(name.node(), location);
    List<OptionalInt> ports =
        name.port().isEmpty()
            ? List.of(OptionalInt.empty())
            : Hostlist.expand(name.port().get(), location).stream()
                .map(number -> port(number, location))
                .toList();
    if ((long) nodes.size() * ports.size() > Hostlist.MAX_NAMES) {
      throw Hostlist.tooMany(text, location);
    }
    return nodes.stream()
        .flatMap(
            node ->
                ports.stream().map(port -> new Located<>(member(node, port, location), location)))
        .toList();
  }

  private static OptionalInt port(String number, Location location) {
    return OptionalInt.of(
        ValueType.integer(0, Node.MAX_PORTS).read(new Tree.Scalar(number, location)));
  }

  private static PartitionMember member(String word, OptionalInt port, Location location) {
    if (port.isPresent()) {
      return new PartitionMember.Name(word, port);
    }
    if (word.regionMatches(true, 0, "0x", 0, 2)) {
      long guid = CNumbers.parse(word).orElse(0);
      if (guid == 0) {
        throw new InputException(
            location, Quotes.of(word) + " is not a GUID, such as 0x0002c90300a1b2c1");
      }
      return new PartitionMember.PortGuid(guid);
    }
    for (PartitionMember.Keyword keyword : PartitionMember.Keyword.values()) {
      if (keyword.name().equalsIgnoreCase(word)) {
        return keyword;
      }
    }
    return new PartitionMember.Name(word, port);
  }
}
