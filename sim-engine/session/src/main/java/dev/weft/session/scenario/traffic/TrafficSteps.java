package dev.weft.session.scenario.traffic;

import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.Step;
import dev.weft.topology.tree.Key;
import java.util.List;

/** The steps and expectations of synthetic traffic. */
public final class TrafficSteps {
  public static final List<Key<Step>> ALL = List.of(StartTraffic.KEY);
  public static final List<CheckKind> CHECKS = List.of(TrafficCheck.KIND);

  private TrafficSteps() {}
}
