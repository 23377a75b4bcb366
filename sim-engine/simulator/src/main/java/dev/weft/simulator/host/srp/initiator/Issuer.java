package dev.weft.simulator.host.srp.initiator;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** One user of a volume: the SL that it wants, and the connections that could not give it that. */
public final class Issuer {
  private record Refusal(int epoch, String why) {}

  final OptionalInt serviceLevel;
  private final Map<SrpSession, Refusal> refusals = new HashMap<>(0);

  /** Without an SL, its I/O takes the connections' own channels. */
  public Issuer(OptionalInt serviceLevel) {
    this.serviceLevel = serviceLevel;
  }

  void noteRefusal(SrpSession session, String why) {
    refusals.put(session, new Refusal(session.epoch(), why));
  }

  /** A connection gets another chance when it has logged in anew. */
  Optional<String> refusal(SrpSession session) {
    Refusal refusal = refusals.isEmpty() ? null : refusals.get(session);
    return refusal == null || refusal.epoch != session.epoch()
        ? Optional.empty()
        : Optional.of(refusal.why);
  }
}
