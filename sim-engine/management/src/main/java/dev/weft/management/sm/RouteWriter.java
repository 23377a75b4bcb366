package dev.weft.management.sm;

import dev.weft.management.discovery.AsyncSteps;
import dev.weft.management.mad.Clock;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.routing.RoutingPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * The stage that puts computed routes into the switches: their LFTs, and then their port groups.
 */
final class RouteWriter {
  /** Lets the packets that are queued on old routes arrive, before the next entries change. */
  private static final long STAGE_PAUSE_NS = TimeUnit.MILLISECONDS.toNanos(10);

  private final SweepContext sweep;
  private final RouteComputation.Outcome routes;
  private final int topLid;
  private final Clock clock;
  private int blocksSent;

  RouteWriter(SweepContext sweep, RouteComputation.Outcome routes, int topLid, Clock clock) {
    this.sweep = sweep;
    this.routes = routes;
    this.topLid = topLid;
    this.clock = clock;
  }

  /** {@code then} gets the number of LFT blocks sent. */
  void run(Consumer<Integer> then) {
    List<Consumer<Runnable>> steps = new ArrayList<>();
    // The stages are safe only for packets that follow the LFTs.
    if (mayHaveGroups() && (routes.groups().isEmpty() || !routes.stages().isEmpty())) {
      steps.add(
          done ->
              GroupWriter.disableAll(sweep, routes.stages().isEmpty() ? done : afterPause(done)));
    }
    routes.stages().forEach(stage -> steps.add(done -> write(stage.get(), afterPause(done))));
    steps.add(done -> write(routes.history().routes().tables(), done));
    routes
        .groups()
        .ifPresent(groups -> steps.add(done -> GroupWriter.writeAll(sweep, groups, topLid, done)));
    AsyncSteps.run(steps, () -> then.accept(blocksSent));
  }

  /** An earlier manager may have left some. Real switches have none of ours. */
  private boolean mayHaveGroups() {
    return sweep.settings().isAdaptive()
        || (sweep.master().isNew()
            && !sweep.settings().takeover().isCareful()
            && sweep.subnet().switches().stream()
                .anyMatch(node -> node.switchInfo().get(SwitchInfo.LINEAR_TOP) != 0));
  }

  private Runnable afterPause(Runnable next) {
    return () -> clock.schedule(STAGE_PAUSE_NS, next);
  }

  private void write(RoutingPlan tables, Runnable next) {
    LftWriter.writeAll(
        sweep, routes.history(), tables, topLid, AsyncSteps.keep(sent -> blocksSent += sent, next));
  }
}
