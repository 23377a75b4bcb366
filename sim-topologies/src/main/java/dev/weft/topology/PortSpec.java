package dev.weft.topology;

import java.util.Optional;

/**
 * A name as users write it: a switch, {@code host} or {@code host/hca}, and then perhaps {@code
 * :port}. The parts are not checked here, and may be hostlists.
 */
public record PortSpec(String node, Optional<String> port) {
  public static PortSpec parse(String text) {
    String[] parts = text.split(":", 2);
    return new PortSpec(parts[0], parts.length == 1 ? Optional.empty() : Optional.of(parts[1]));
  }

  /** The host in an adapter's name; any other node's whole name. */
  public static String host(String node) {
    int slash = node.indexOf('/');
    return slash < 0 ? node : node.substring(0, slash);
  }

  public boolean hasHca() {
    return node.contains("/");
  }

  /** Whether this names the given port, its node or its host. */
  public boolean matches(String nodeName, int number) {
    return (node.equals(nodeName) || node.equals(host(nodeName)))
        && port.map(Integer.toString(number)::equals).orElse(true);
  }

  /** From 0 to 3: {@code host}, {@code host/hca}, {@code host:1}, {@code host/hca:1}. */
  public int precision() {
    return (hasHca() ? 1 : 0) + (port.isPresent() ? 2 : 0);
  }
}
