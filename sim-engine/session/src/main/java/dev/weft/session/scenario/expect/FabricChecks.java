package dev.weft.session.scenario.expect;

import dev.weft.session.scenario.CheckKind;
import java.util.List;

/** What can be expected of ports, managers, the SA and the timeline. */
public final class FabricChecks {
  /** PortCheck comes last, since other kinds also take the key {@code port}. */
  public static final List<CheckKind> ALL =
      List.of(
          CounterCheck.KIND,
          AttributeCheck.KIND,
          RecordCheck.KIND,
          ReachabilityCheck.KIND,
          MasterCheck.KIND,
          InvariantCheck.KIND,
          LogCheck.KIND,
          PortCheck.KIND);

  private FabricChecks() {}
}
