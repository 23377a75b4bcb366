package dev.weft.management.sm;

import dev.weft.management.discovery.AsyncSteps;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.mad.Clock;
import dev.weft.management.mad.smp.PortGroups;
import dev.weft.management.routing.GroupNarrowing;
import dev.weft.management.routing.RoutingPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The stage that puts computed routes into the switches: their LFTs, and their port groups. */
final class RouteWriter {
  /** Lets the packets that are queued on old routes arrive, before the next entries change. */
  private static final long STAGE_PAUSE_NS = TimeUnit.MILLISECONDS.toNanos(10);

  private final SweepContext sweep;
  private final RouteComputation.Outcome routes;
  private final RoutingPlan tables;
  private final List<SubnetNode> switches;
  private final GroupWriter groups;
  private final int topLid;
  private final Clock clock;
  private final Consumer<SmEvent> announce;
  private int blocksSent;

  RouteWriter(
      SweepContext sweep,
      RouteComputation.Outcome routes,
      int topLid,
      Clock clock,
      SmObserver observer) {
    this.sweep = sweep;
    this.routes = routes;
    this.topLid = topLid;
    this.clock = clock;
    tables = routes.result().tables();
    switches = sweep.subnet().switches();
    groups = new GroupWriter(sweep);
    announce = sweep.dryRun() == null ? observer::emit : event -> {};
  }

  void run(Runnable then) {
    // Real switches have no groups of ours, and a dry run is for them.
    boolean isSimulated = sweep.dryRun() == null && !sweep.settings().takeover().isCareful();
    List<Consumer<Runnable>> steps = new ArrayList<>();
    if (isSimulated) {
      steps.add(sweep.settings().isAdaptive() ? groups::readAll : groups::findLeftovers);
      steps.add(this::makeGroupsSafe);
    }
    routes.stages().forEach(stage -> steps.add(done -> write(stage.get(), afterPause(done))));
    steps.add(done -> write(tables, announcing(() -> new SmEvent.TablesWritten(blocksSent), done)));
    routes
        .groups()
        .filter(any -> isSimulated)
        .ifPresent(
            wanted ->
                steps.add(
                    done ->
                        groups.enableAll(
                            wanted,
                            announcing(
                                () -> new SmEvent.GroupsWritten(groups.blocksSent()), done))));
    ExitMemory exits = sweep.master().exits();
    switches.forEach(exits::beforeWriting);
    AsyncSteps.run(
        steps,
        () -> {
          switches.forEach(node -> exits.afterWriting(node, isComplete(node, isSimulated)));
          then.run();
        });
  }

  private boolean isComplete(SubnetNode node, boolean isSimulated) {
    boolean hasGroups = isSimulated && sweep.settings().isAdaptive();
    return sweep.master().tableOf(node).isPresent()
        && (!hasGroups || sweep.master().groups().of(node).isPresent());
  }

  /** Leaves no group in use that could form a loop with the new LFTs. */
  private void makeGroupsSafe(Runnable next) {
    int inUse = (int) switches.stream().filter(node -> groups.inUse(node).isPresent()).count();
    if (inUse == 0) {
      next.run();
    } else if (routes.groups().isEmpty() || (routes.isPlanned() && !holdsAlready(tables))) {
      // The stages of a planned move are safe only for packets that follow the LFTs.
      groups.disableAll(announcing(() -> new SmEvent.GroupsDisabled(inUse), afterPause(next)));
    } else if (switches.stream().anyMatch(node -> sweep.master().tableOf(node).isPresent())) {
      narrow(routes.groups().get(), next);
    } else {
      SwitchTables.readLfts(
          sweep.smp(),
          sweep.subnet(),
          sweep.progress(),
          node -> {},
          held -> {
            sweep
                .master()
                .assumeTables(held.stream().filter(SwitchTables::isUnicastComplete).toList());
            narrow(routes.groups().get(), next);
          });
    }
  }

  /** A switch whose LFT is unknown gets its new one at once. */
  private void narrow(List<PortGroups> wanted, Runnable next) {
    List<GroupNarrowing.Routes> before = new ArrayList<>();
    List<GroupNarrowing.Routes> after = new ArrayList<>();
    for (int sw = 0; sw < switches.size(); sw++) {
      SubnetNode node = switches.get(sw);
      before.add(
          new GroupNarrowing.Routes(
              sweep.master().tableOf(node).orElse(tables.lft(sw)),
              groups.inUse(node).orElseGet(PortGroups::new)));
      after.add(new GroupNarrowing.Routes(tables.lft(sw), wanted.get(sw)));
    }
    List<GroupNarrowing.Routes> halfway =
        IntStream.range(0, switches.size())
            .mapToObj(new GroupNarrowing(before, after)::halfway)
            .toList();
    write(
        RoutingPlan.of(halfway.stream().map(GroupNarrowing.Routes::lft).toList()),
        () -> groups.narrowAll(halfway.stream().map(GroupNarrowing.Routes::groups).toList(), next));
  }

  /** As far as is known. */
  private boolean holdsAlready(RoutingPlan plan) {
    return IntStream.range(0, switches.size())
        .allMatch(
            sw ->
                sweep
                    .master()
                    .tableOf(switches.get(sw))
                    .map(held -> plan.lft(sw).nextBlockNotIn(held, 0) >= plan.lft(sw).blocks())
                    .orElse(true));
  }

  private Runnable announcing(Supplier<SmEvent> event, Runnable next) {
    return () -> {
      announce.accept(event.get());
      next.run();
    };
  }

  private Runnable afterPause(Runnable next) {
    return () -> clock.schedule(STAGE_PAUSE_NS, next);
  }

  private void write(RoutingPlan plan, Runnable next) {
    LftWriter.writeAll(
        sweep, routes.history(), plan, topLid, AsyncSteps.keep(sent -> blocksSent += sent, next));
  }
}
