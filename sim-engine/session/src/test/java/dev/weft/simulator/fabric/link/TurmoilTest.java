package dev.weft.simulator.fabric.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cc.Cc;
import dev.weft.management.mad.cc.CcAttribute;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.management.mad.sa.Mgids;
import dev.weft.session.scenario.ScenarioPlayer;
import dev.weft.session.scenario.script.Rig;
import dev.weft.session.spec.FabricSpec;
import dev.weft.simulator.Lab;
import dev.weft.simulator.Simulation;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.host.cm.Membership;
import dev.weft.simulator.verbs.DatagramQueuePair;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.topology.Link;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.input.Location;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/**
 * The work of a tick is done in an order that depends on the threads, and no result may show it.
 */
class TurmoilTest {
  private static final Gid BROADCAST = Mgids.broadcast(Mgids.LINK_LOCAL, PartitionKeys.DEFAULT);

  /**
   * From the start of the traffic through all the faults, and past the first search for deadlocks.
   */
  private static final long SHARED_NS = 130_000;

  @Property(seed = "1", tries = 24, shrinking = ShrinkingMode.OFF)
  void threadsChangeNothingAndFaultsCostNoCredit(@ForAll long seed) {
    String yaml = Turmoil.yaml(seed);
    assertThat(play(yaml, 2 + Math.floorMod(seed, 4), false))
        .as(yaml)
        .isEqualTo(play(yaml, 1, false));
  }

  @Property(seed = "2", tries = 12, shrinking = ShrinkingMode.OFF)
  void theSameHoldsOfTrains(@ForAll long seed) {
    String yaml = Turmoil.bulkYaml(seed);
    assertThat(play(yaml, 2 + Math.floorMod(seed, 4), true))
        .as(yaml)
        .isEqualTo(play(yaml, 1, true));
  }

  /** All that can be seen of a run. */
  private static List<String> play(String yaml, int threads, boolean isFast) {
    FabricSpec file = Rig.spec(yaml);
    List<String> seen = new ArrayList<>();
    try (Lab lab = new Lab(file.topology(), file.model(), 1, threads, isFast)) {
      Simulation simulation = lab.simulation();
      ScenarioPlayer player =
          simulation.operate(
              (testbed, done) -> {
                testbed.traffic().keepHistory();
                ScenarioPlayer started = Rig.player(testbed, verdict -> {});
                started.start(
                    Rig.steps(file),
                    file.managers(),
                    steps -> {
                      steps.run();
                      for (int host = 0; host < Turmoil.HOSTS; host += 2) {
                        broadcast(
                            testbed,
                            PortFinder.find(
                                file.topology(), "h" + host + ":1", Location.of("test")),
                            seen);
                      }
                      testbed.after(Turmoil.START_US * 1000L - 1, () -> done.accept(started));
                    });
              });
      // So small a fabric would stay on one thread. In between, the shards merge and split in
      // mid-tick.
      for (int part = 0; part < 3; part++) {
        lab.runOnAllThreads(SHARED_NS / 3);
      }
      // Long enough for the longest lifetime to empty a deadlocked ring.
      simulation.operate(
          (testbed, done) ->
              player.whenSettled(
                  () ->
                      testbed.after(
                          TimeUnit.SECONDS.toNanos(20),
                          () -> done.accept(inspect(testbed, seen)))));
      seen.addAll(lab.timeline());
      if (isFast) {
        assertThat(
                simulation.<Integer>operate(
                    (testbed, done) -> done.accept(testbed.trains().longest().orElseThrow())))
            .isGreaterThan(1);
      }
      if (threads > 1) {
        assertThat(lab.simulation().sharedWindows())
            .as("windows on several threads")
            .isGreaterThan(200);
      }
    }
    return seen;
  }

  private static void broadcast(Testbed testbed, PortRef host, List<String> seen) {
    long startNs = testbed.nowNs() + TimeUnit.MICROSECONDS.toNanos(Turmoil.START_US);
    Consumer<Membership> takePart =
        membership -> {
          DatagramQueuePair queuePair =
              testbed
                  .hostPort(host)
                  .adapter()
                  .newDatagram(PartitionKeys.DEFAULT, membership.queueKey());
          queuePair.attach(BROADCAST);
          queuePair.onReceive(
              datagram ->
                  seen.add(testbed.nowNs() + " " + host + " heard " + datagram.sourceLid()));
          for (int i = 0; i < 20; i++) {
            testbed.after(
                Math.max(0, startNs - testbed.nowNs()) + 700 * i,
                () -> queuePair.send(membership.destination(), MemoryRegion.blank(2000)));
          }
        };
    testbed.hostPort(host).sa().join(BROADCAST, JoinState.FULL, takePart, seen::add);
  }

  private static boolean inspect(Testbed testbed, List<String> seen) {
    seen.add(testbed.traffic().report().orElseThrow().toString());
    for (Link link : testbed.cabling().links()) {
      for (PortRef end : List.of(link.a(), link.b())) {
        Port port = testbed.port(end);
        if (port.congestionControl() != null) {
          Struct log = new Struct(Cc.LOG_BYTES);
          port.congestionControl().get(CcAttribute.LOG, 0, log, 0);
          seen.add(HexFormat.of().formatHex(log.toByteArray()));
        }
        seen.add(end + " " + Stream.of(Counter.values()).map(port.counters()::get).toList());
        for (int number = 0; number < DataPlane.DATA_VLS; number++) {
          Lane lane = port.link().lane(number);
          assertThat(lane.head).as("waiting at %s", end).isNull();
          assertThat(lane.credits).as("credits of %s", end).isEqualTo(lane.capacity);
        }
      }
    }
    return true;
  }
}
