package dev.weft.session.analysis.check;

import dev.weft.topology.Rate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The way that a packet takes, as far as it gets.
 *
 * @param cause why it is not delivered; empty if it is
 * @param paths how many ways lead to the end, if a switch on the way has a port group for it
 */
public record Trace(List<Hop> hops, Outcome outcome, String cause, OptionalLong paths) {
  /**
   * One link. Its rate is absent if it has codes that we do not know. {@code choices} are all the
   * ports that its switch may take.
   */
  public record Hop(NamedPort from, NamedPort to, Optional<Rate> rate, List<NamedPort> choices) {}

  /** Scripts match on the ids, so a name here must never change. */
  public enum Outcome {
    DELIVERED,
    NO_ROUTE,
    LOOP,
    LINK_DOWN,
    PARTITION_MISMATCH,
    /** A node on the way does not say what it would do. */
    NO_ANSWER;

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Trace {
    hops = List.copyOf(hops);
  }

  public Trace(List<Hop> hops, Outcome outcome, String cause) {
    this(hops, outcome, cause, OptionalLong.empty());
  }
}
