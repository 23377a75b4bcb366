package dev.weft.session.scenario.invariant;

import java.util.List;

/** Every invariant there is. */
public final class Invariants {
  /** An earlier one that is broken often explains the later ones. */
  public static final List<Invariant> ALL =
      List.of(
          new OneMaster(),
          new UniqueLids(),
          new LinksActive(),
          new AllReachable(),
          new NoCreditLoop(),
          new EndpointsAgree(),
          new WritesIntact());

  private Invariants() {}
}
