package dev.weft.topology;

/**
 * One port of one node.
 *
 * @param node an index into {@link Topology#nodes()}
 */
public record PortRef(int node, int port) implements Comparable<PortRef> {
  @Override
  public int compareTo(PortRef other) {
    return node != other.node
        ? Integer.compare(node, other.node)
        : Integer.compare(port, other.port);
  }

  // Linking a record's own hashCode and equals would add 15 ms to every start.

  @Override
  public int hashCode() {
    return 31 * node + port;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof PortRef same && node == same.node && port == same.port;
  }
}
