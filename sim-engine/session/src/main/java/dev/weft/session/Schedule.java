package dev.weft.session;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.ScheduledStep;
import dev.weft.session.spec.FabricSpec;
import java.util.List;

/** A file's steps, checked against the fabric, and the plan that further steps go on from. */
record Schedule(ScenarioPlan plan, List<ScheduledStep> steps) {
  static Schedule of(FabricSpec spec) {
    ScenarioPlan plan = spec.newPlan();
    return new Schedule(plan, plan.schedule(spec.scenario().orElse(List.of())));
  }
}
