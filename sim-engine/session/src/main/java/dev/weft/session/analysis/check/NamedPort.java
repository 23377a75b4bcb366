package dev.weft.session.analysis.check;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** A port by the name of its node and its number, or a whole node. */
public record NamedPort(String node, OptionalInt port) {
  public static NamedPort of(String node, int port) {
    return new NamedPort(node, OptionalInt.of(port));
  }

  public static NamedPort of(String node) {
    return new NamedPort(node, OptionalInt.empty());
  }

  /** One item for each node, as a fabric file would write it: {@code leaf1:[5,6]}. */
  static List<String> byNode(List<NamedPort> ports) {
    return ports.stream()
        .collect(Collectors.groupingBy(NamedPort::node, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(
            own ->
                own.size() == 1
                    ? own.get(0).toString()
                    : own.stream()
                        .flatMapToInt(each -> each.port.stream())
                        .mapToObj(Integer::toString)
                        .collect(Collectors.joining(",", own.get(0).node + ":[", "]")))
        .toList();
  }

  @Override
  public String toString() {
    return port.isEmpty() ? node : node + ":" + port.getAsInt();
  }
}
