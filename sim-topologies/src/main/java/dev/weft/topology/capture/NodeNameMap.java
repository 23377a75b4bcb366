package dev.weft.topology.capture;

import dev.weft.topology.EndPort;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The stock tools' node name map. Each line gives a GUID a new description. */
public final class NodeNameMap {
  public static final NodeNameMap NONE = new NodeNameMap(Map.of(), Location.of(""));

  private final Map<Long, String> byGuid;
  private final Location source;

  private NodeNameMap(Map<Long, String> byGuid, Location source) {
    this.byGuid = byGuid;
    this.source = source;
  }

  /** As in the stock tools, the first of two lines for a GUID counts. */
  public static NodeNameMap read(String text, Location source, Consumer<String> warnings) {
    Map<Long, String> byGuid = new HashMap<>();
    for (LineCursor in = new LineCursor(TerminalCodes.strip(text), source.source());
        in.nextLine(); ) {
      if (in.take('#')) {
        continue;
      }
      if (!in.rest().regionMatches(true, 0, "0x", 0, 2)) {
        throw in.expected("a GUID such as 0x0002c90300a1b2c0");
      }
      long guid = in.hex("a GUID such as 0x0002c90300a1b2c0");
      String name = (in.peek() == '"' ? in.quoted("a name") : in.rest().split("#", -1)[0]).strip();
      if (name.isEmpty()) {
        throw in.error("a name must follow the GUID");
      }
      byGuid.putIfAbsent(guid, NodeNames.fitted(name, in.location(), warnings));
    }
    return new NodeNameMap(byGuid, source);
  }

  /** Whether the map has something else to call a node than its description. */
  public boolean renames(Node node) {
    return nameOf(node).filter(name -> !name.equals(node.description())).isPresent();
  }

  /** The fabric as a capture taken with this map would show it. */
  public Topology applyTo(Topology topology) {
    if (topology.nodes().stream().allMatch(node -> nameOf(node).isEmpty())) {
      return topology;
    }
    NodeNames before = new NodeNames();
    NodeNames after = new NodeNames();
    for (Node node : topology.nodes()) {
      before.add(node.kind(), node.guid(), node.description());
      add(after, node.kind(), guidsOf(node), node.description());
    }
    List<Node> nodes = new ArrayList<>();
    for (Node node : topology.nodes()) {
      boolean keepsChosenName =
          nameOf(node).isEmpty() && !node.name().equals(before.get(nodes.size()));
      nodes.add(
          node.relabelled(
              keepsChosenName ? node.name() : after.get(nodes.size()),
              nameOf(node).orElse(node.description()),
              node.guid(),
              node.systemImageGuid(),
              node.endPorts()));
    }
    return topology.withNodes(nodes, source);
  }

  /** Adds a node under the map's name or its description. Its own GUID is the first. */
  public void add(NodeNames names, NodeKind kind, List<Long> guids, String description) {
    names.add(
        kind,
        guids.get(0),
        nameOf(guids).map(name -> NodeNames.usable(kind, name)).orElse(description));
  }

  private Optional<String> nameOf(Node node) {
    return byGuid.isEmpty() ? Optional.empty() : nameOf(guidsOf(node));
  }

  private Optional<String> nameOf(List<Long> guids) {
    return guids.stream().map(byGuid::get).filter(Objects::nonNull).findFirst();
  }

  /** A port's GUID will do too, since some captures show no other. */
  private static List<Long> guidsOf(Node node) {
    return Stream.concat(Stream.of(node.guid()), node.endPorts().stream().map(EndPort::guid))
        .toList();
  }
}
