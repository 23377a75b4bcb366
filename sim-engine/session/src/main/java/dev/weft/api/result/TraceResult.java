package dev.weft.api.result;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The way that a packet takes, as far as it gets.
 *
 * @param outcome {@code delivered}, or an id for why not, such as {@code no_route}
 * @param paths how many ways adaptive routing has to the end, or null if the route is static
 * @param staticRoutesOnly true if traffic may take other routes than these, and otherwise null
 * @param adaptiveSwitches those that can route adaptively, or null if none can
 */
public record TraceResult(
    String from,
    String to,
    String outcome,
    Optional<String> cause,
    List<Hop> hops,
    @Nullable Long paths,
    @Nullable Boolean staticRoutesOnly,
    @Nullable List<String> adaptiveSwitches) {
  /**
   * One link, with its rate unless that is unknown.
   *
   * @param choices the ports that the packet may take in the place of {@code from}, that one
   *     included, or null if the route is static
   */
  public record Hop(
      String from, String to, Optional<String> rate, @Nullable List<String> choices) {}

  public boolean isDelivered() {
    return outcome.equals("delivered");
  }
}
