package dev.weft.session.scenario;

import dev.weft.topology.PortRef;
import dev.weft.topology.input.Location;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a step that may run before or after another, if one of them lays or removes a cable that
 * the other needs.
 */
final class CableOrder {
  /** Stands for the ports of all hosts, which a step without names uses. */
  static final PortRef ANY_HOST = new PortRef(Integer.MAX_VALUE, 0);

  private final Map<PortRef, Map<Moment, Location>> uses = new HashMap<>();
  private final Map<PortRef, Map<Moment, Location>> changes = new HashMap<>();
  private StepOrder.@Nullable Placed current;

  /** What follows is done by this step. Steps must come in their {@link StepOrder}. */
  void begin(StepOrder.Placed step) {
    current = step;
  }

  void noteUse(PortRef port) {
    note(port, uses, changes);
  }

  void noteChange(PortRef port) {
    note(port, changes, uses);
  }

  private void note(
      PortRef port,
      Map<PortRef, Map<Moment, Location>> own,
      Map<PortRef, Map<Moment, Location>> rivals) {
    StepOrder.Placed step = current;
    if (step == null
        || own.computeIfAbsent(port, unseen -> new LinkedHashMap<>())
                .putIfAbsent(step.moment(), step.step().location())
            != null) {
      return;
    }
    rivals
        .getOrDefault(port, Map.of())
        .forEach(
            (moment, location) -> {
              if (!moment.isSurelyBy(step.moment())) {
                throw step.step()
                    .location()
                    .error(
                        "this step may run before or after the one at %s, and one of them lays or removes a cable that the other uses; time both by 'at', or both by one 'after'",
                        location);
              }
            });
  }
}
