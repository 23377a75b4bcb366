package dev.weft.simulator.workload.goal;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;

/** What a message is matched by. That of a receive may have wildcards. */
record Envelope(int from, int to, long tag) {
  static Envelope of(Operation message) {
    return message.kind() == Operation.Kind.SEND
        ? new Envelope(message.rank(), message.peer(), message.tag())
        : new Envelope(message.peer(), message.rank(), message.tag());
  }

  /** Those of all the receives that a send could match. */
  static List<Envelope> fitting(Operation send, boolean withWildcards) {
    Envelope exact = of(send);
    return withWildcards
        ? List.of(
            exact,
            new Envelope(Operation.ANY, exact.to, exact.tag),
            new Envelope(exact.from, exact.to, Operation.ANY),
            new Envelope(Operation.ANY, exact.to, Operation.ANY))
        : List.of(exact);
  }

  /** A record's own hash is the same for many pairs of small numbers. */
  @Override
  public int hashCode() {
    return Long.hashCode(HashCommon.mix(HashCommon.mix((long) from << Integer.SIZE ^ to) + tag));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Envelope that && from == that.from && to == that.to && tag == that.tag;
  }
}
