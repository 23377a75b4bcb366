package dev.weft.management.srp;

import dev.weft.topology.Node;
import java.util.Comparator;
import java.util.List;

/**
 * A port of a host's adapter, on either side of a connection. Names sort with their numbers in
 * order.
 */
public record PortName(String host, String hca, int number) implements Comparable<PortName> {
  private static final Comparator<String> SHORTER_FIRST =
      Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());
  private static final Comparator<PortName> ORDER =
      Comparator.comparing(PortName::host, SHORTER_FIRST)
          .thenComparing(PortName::hca, SHORTER_FIRST)
          .thenComparingInt(PortName::number);

  /**
   * By custom, a node's description is its host's name and then its own. Many initiators see the
   * same ones, so they share the text.
   */
  public static PortName described(String description, int number) {
    String host = Node.hostDescribedBy(description);
    String hca = description.strip().substring(host.length()).strip();
    return new PortName(host.intern(), hca.intern(), number);
  }

  /**
   * Whether this is, or is a port of, {@code host}, {@code host:1}, {@code host/hca} or {@code
   * host/hca:1}.
   */
  boolean answersTo(String name) {
    return name.equals(host)
        || name.equals(host + ":" + number)
        || name.equals(host + "/" + hca)
        || name.equals(toString());
  }

  @Override
  public int compareTo(PortName other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return host + (hca.isEmpty() ? "" : "/" + hca) + ":" + number;
  }

  /** Such as {@code mlx5_0:1}, for a report about one host. */
  public String withoutHost() {
    return hca + ":" + number;
  }

  public static String withoutHost(List<PortName> ports) {
    return String.join(", ", ports.stream().map(port -> port.withoutHost()).toList());
  }
}
