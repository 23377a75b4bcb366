package dev.weft.session.analysis.check;

import java.util.OptionalInt;

/** A port by the name of its node and its number, or a whole node. */
public record Place(String node, OptionalInt port) {
  public static Place of(String node, int port) {
    return new Place(node, OptionalInt.of(port));
  }

  public static Place of(String node) {
    return new Place(node, OptionalInt.empty());
  }

  @Override
  public String toString() {
    return port.isEmpty() ? node : node + ":" + port.getAsInt();
  }
}
