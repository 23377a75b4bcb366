package dev.weft.session.analysis.check;

import java.util.OptionalInt;

/** A port by the name of its node and its number, or a whole node. */
public record NamedPort(String node, OptionalInt port) {
  public static NamedPort of(String node, int port) {
    return new NamedPort(node, OptionalInt.of(port));
  }

  public static NamedPort of(String node) {
    return new NamedPort(node, OptionalInt.empty());
  }

  @Override
  public String toString() {
    return port.isEmpty() ? node : node + ":" + port.getAsInt();
  }
}
