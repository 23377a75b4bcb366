package dev.weft.topology.file;

import dev.weft.topology.Node;
import dev.weft.topology.PortSpec;
import dev.weft.topology.file.NodeTable.Row;
import dev.weft.topology.hostlist.Hostlist;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** The two sides of {@code node[1-4] -- leaf1:[1-4]}, expanded to equal length. */
record LinkEnds(List<End> left, List<End> right) {
  static final String SEPARATOR = " -- ";

  private static final Pattern SPACED = Pattern.compile("\\s--\\s");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

  /**
   * One port, or any free port of a node or a host.
   *
   * @param candidates one node, unless the port is {@link #ANY_PORT} of a host with several HCAs
   */
  record End(String name, List<Row> candidates, int port) {
    static final int ANY_PORT = -1;
  }

  static LinkEnds parse(String text, NodeTable nodes, Location location) {
    // Names may contain "--", so a separator with spaces around it takes precedence.
    String[] sides = SPACED.split(text, -1);
    sides = sides.length == 1 ? text.split("--", -1) : sides;
    if (sides.length != 2) {
      throw location.error(
          Quotes.of(text)
              + " is not a link: write two ends as in 'node1 -- leaf1:1', and inside [ ] or { } put them in quotes");
    }
    List<End> left = side(sides[0].strip(), nodes, location);
    List<End> right = side(sides[1].strip(), nodes, location);
    left = stretched(left, right.size());
    right = stretched(right, left.size());
    if (left.size() != right.size()) {
      throw location.error(
          ("the sides must pair up, but %s has %d and %s has %d; give ports as a range, as in"
                  + " leaf1:[1-4], or name one node without a port to use its free ports")
              .formatted(
                  Quotes.of(sides[0].strip()), left.size(),
                  Quotes.of(sides[1].strip()), right.size()));
    }
    return new LinkEnds(left, right);
  }

  private static List<End> stretched(List<End> side, int size) {
    boolean oneNode = side.size() == 1 && side.get(0).port == End.ANY_PORT;
    return oneNode ? Collections.nCopies(size, side.get(0)) : side;
  }

  private static List<End> side(String text, NodeTable nodes, Location location) {
    PortSpec side = PortSpec.parse(text);
    List<String> names = Hostlist.expandNodes(side.node(), location);
    List<Integer> ports =
        side.port().map(port -> ports(port.strip(), location)).orElse(List.of(End.ANY_PORT));
    if ((long) names.size() * ports.size() > Hostlist.MAX_NAMES) {
      throw location.error(Quotes.of(text) + " stands for more than the limit of 262,144 ports");
    }
    List<End> ends = new ArrayList<>();
    for (String name : names) {
      List<Row> candidates = nodes.byName.find(name, location);
      if (side.port().isPresent() && candidates.size() > 1) {
        Node first = candidates.get(0).node;
        throw location.error(
            "%s has %d HCAs; say which one, as in %s:%d",
            name, candidates.size(), first.name(), ports.get(0));
      }
      ports.forEach(port -> ends.add(new End(name, candidates, port)));
    }
    return ends;
  }

  private static List<Integer> ports(String text, Location location) {
    if (NUMBER.matcher(text).matches()) {
      return List.of(Integer.parseInt(text));
    }
    List<Integer> ports = new ArrayList<>();
    for (String port : Hostlist.expand(text.startsWith("[") ? text : "[" + text + "]", location)) {
      if (!NUMBER.matcher(port).matches()) {
        throw location.error(Quotes.of(port) + " is not a port number");
      }
      ports.add(Integer.parseInt(port));
    }
    return ports;
  }
}
