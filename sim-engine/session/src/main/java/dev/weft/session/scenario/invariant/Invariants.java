package dev.weft.session.scenario.invariant;

import java.util.List;

/** Every invariant there is. A new one is one class, listed in {@link #ALL}. */
public final class Invariants {
  /** A broken one often explains those after it. */
  public static final List<Invariant> ALL =
      List.of(
          new OneMaster(),
          new UniqueLids(),
          new LinksActive(),
          new AllReachable(),
          new NoCreditLoop(),
          new EndpointsAgree(),
          new WritesIntact(),
          new NoAdaptiveDeadlock());

  private Invariants() {}
}
