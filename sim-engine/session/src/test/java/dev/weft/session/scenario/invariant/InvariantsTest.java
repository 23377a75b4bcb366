package dev.weft.session.scenario.invariant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.session.scenario.Verdict;
import dev.weft.session.scenario.script.Rig;
import dev.weft.simulator.Lab;
import dev.weft.simulator.PlacedSm;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.fabric.device.Crossbar;
import dev.weft.topology.PortRef;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.input.InputException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each invariant holds on a fabric that is up, and fails once its fault is planted in a device. */
class InvariantsTest {
  /**
   * Port 1 of each switch has a host, port 2 leads to the next switch, and port 3 to the one
   * before.
   */
  private static final String RING =
      """
      switches:
        s[1-4]: {ports: 4}
      hosts:
        h[1-4]: {}
      links:
        - h[1-4] -- s[1-4]:1
        - s[1-4]:2 -- s[2,3,4,1]:3
      sm: {host: h1, lmc: 1}
      """;

  static Stream<Arguments> planted() {
    return Stream.of(
        fault(
            "one_master",
            "h3/mlx5_0:1 has the SM LID 99",
            bed -> host(bed, 3).set(PortInfo.SM_LID, 99)),
        fault("unique_lids", "h2/mlx5_0:1 has no LID", bed -> host(bed, 2).set(PortInfo.LID, 0)),
        fault("unique_lids", "is not aligned", bed -> host(bed, 2).set(PortInfo.LID, 101)),
        fault(
            "unique_lids",
            "s1:0 and h2/mlx5_0:1 both have LID",
            bed -> bed.port(new PortRef(0, 0)).info().set(PortInfo.LID, lid(bed, 2) + 1)),
        fault("links_active", "s2:3 is Armed", bed -> arm(bed.port(new PortRef(1, 3)).info())),
        fault("links_active", "s2:0 is Armed", bed -> arm(bed.port(new PortRef(1, 0)).info())),
        fault("all_reachable", "s2:3 is Armed", bed -> arm(bed.port(new PortRef(1, 3)).info())),
        fault("all_reachable", "h4/mlx5_0:1 is Armed", bed -> arm(host(bed, 4))),
        fault("all_reachable", "s3 has no route", bed -> route(bed, 3, lid(bed, 1) + 1, 255)),
        fault("all_reachable", "s3:4 is Down", bed -> route(bed, 3, lid(bed, 1), 4)),
        fault("all_reachable", "it is routed to h3/mlx5_0:1", bed -> route(bed, 3, lid(bed, 1), 1)),
        fault("all_reachable", "the route loops", bed -> route(bed, 1, lid(bed, 1), 2)),
        fault(
            "no_credit_loop",
            "credit loop through s1:2, s2:2, s3:2, s4:2",
            InvariantsTest::routeClockwise));
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource("planted")
  void aPlantedFaultIsFound(String invariant, String words, Consumer<Testbed> plant) {
    assertThat(breachesAfter(plant))
        .hasEntrySatisfying(invariant, breach -> assertThat(breach).contains(words));
  }

  /** Each leaves the LFTs as they are. */
  static Stream<Arguments> plantedInGroups() {
    return Stream.of(
        fault("all_reachable", "s3:4 is Down", bed -> widen(bed, 3, lid(bed, 1), 4)),
        fault("all_reachable", "it is routed to h3/mlx5_0:1", bed -> widen(bed, 3, lid(bed, 1), 1)),
        fault("all_reachable", "the route loops", bed -> widen(bed, 1, lid(bed, 1), 2)),
        fault(
            "no_credit_loop",
            "credit loop through",
            bed -> {
              for (int from = 1; from <= 4; from++) {
                int opposite = lid(bed, (from + 1) % 4 + 1);
                widen(bed, from, opposite, 2);
              }
            }));
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource("plantedInGroups")
  void soIsOneInAPortGroup(String invariant, String words, Consumer<Testbed> plant) {
    assertThat(breachesAfter(RING.replace("lmc: 1", "lmc: 1, adaptive_routing: true"), plant))
        .hasEntrySatisfying(invariant, breach -> assertThat(breach).contains(words));
  }

  /** s2 tells s3 that it has lost h1, and gets its route back without a word. */
  @Test
  void soIsADeadEndThatIsOneNoMore() {
    FabricFile file = Lab.file(RING.replace("lmc: 1", "adaptive_routing: true"));
    try (Lab lab = Lab.of(file.topology())) {
      lab.serve(PlacedSm.in(file));
      lab.simulation()
          .operate(
              (bed, done) -> {
                route(bed, 3, lid(bed, 1), 2);
                widen(bed, 3, lid(bed, 1), 3);
                route(bed, 2, lid(bed, 1), 1);
                widen(bed, 2, lid(bed, 1), 1);
                bed.setPower(5, false);
                bed.after(100_000, () -> done.accept(true));
              });

      assertThat(breaches(lab, bed -> route(bed, 2, lid(bed, 1), 3)).get("all_reachable"))
          .contains("s3:3 leads there, but is taken for a dead end");
    }
  }

  @Test
  void routesThatAllArriveCanStillMakeACreditLoop() {
    assertThat(breachesAfter(InvariantsTest::routeClockwise)).containsOnlyKeys("no_credit_loop");
  }

  @ParameterizedTest
  @CsvSource({"auto, true, 1", "auto, false, 0", "minhop, true, 0"})
  void aDeadlockBreaksOnlyAPromise(String engine, boolean isAdaptive, int breaches) {
    StringBuilder steps = new StringBuilder("scenario:\n");
    for (int sw = 1; sw <= 4; sw++) {
      steps.append(
          "  - {at: 1s, set_route: {switch: s%d, to: 'h[%d,%d,%d]', port: 2, group: [2]}}\n"
              .formatted(sw, sw % 4 + 1, (sw + 1) % 4 + 1, (sw + 2) % 4 + 1));
    }
    Rig rig =
        Rig.play(
            RING.replace("lmc: 1", "routing: " + engine + ", adaptive_routing: " + isAdaptive)
                + steps
                + """
         - {traffic: {pattern: shift, distance: 3, size: 4MB, retries: 0}, may_fail: true}
         - {at: 1min, expect: {invariants: no_adaptive_deadlock, where_applicable: true}}
       """);

    assertThat(rig.timeline()).anyMatch(line -> line.contains("credit deadlock"));
    assertThat(rig.ending().failures())
        .hasSize(breaches)
        .allMatch(verdict -> verdict.actual().contains("deadlocked at s"));
  }

  @Test
  void joinedPartsHaveTwoMastersUntilOneHandsOver() {
    Rig rig =
        Rig.play(
            RING
                + """
        scenario:
          - {at: boot, link_down: "s[1,3]:2"}
          - start_sm: {host: h3, lmc: 1}
          - {at: 1s, expect: {invariants: all}}
          - expect: {master: [h1, h3]}
          - mad_loss: {}
          - link_up: "s1:2"
          - {at: 2s, expect: {invariants: [One_Master]}}
          - heal: all
          - {at: 1min, expect: {invariants: all}}
        """);
    assertThat(rig.ending().failures())
        .extracting(Verdict::actual)
        .containsExactly("h3/mlx5_0:1 and h1/mlx5_0:1 are both master");
  }

  @Test
  void aStandbyAloneIsNoMasterAndAPartWithoutAManagerIsPassedOverOnlyOnRequest() {
    Rig rig =
        Rig.play(
            RING.replace("h1,", "h1, priority: 9,")
                + """
        scenario:
          - {at: boot, start_sm: h2}
          - power_off: h3
          - {at: 1s, link_down: "s3:[2-3]"}
          - power_on: h3
          - {at: 5s, expect: {invariants: all, where_applicable: true}}
          - expect: {invariants: all}
          - stop_sm: h1
          - expect: {invariants: one_master}
        """);
    assertThat(rig.ending().failures())
        .extracting(Verdict::actual)
        .containsExactly(
            "the part with s3:1 has no subnet manager", "the part with h2/mlx5_0:1 has no master");
  }

  @ParameterizedTest
  @CsvSource({"unique_lid, unique_lids", "[], name an invariant"})
  void anUnknownOrMissingNameIsRefused(String value, String words) {
    assertThatThrownBy(() -> Rig.play(RING + "scenario: [{expect: {invariants: " + value + "}}]"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(words);
  }

  private static Arguments fault(String invariant, String words, Consumer<Testbed> plant) {
    return Arguments.of(invariant, words, plant);
  }

  private static Map<String, String> breachesAfter(Consumer<Testbed> plant) {
    return breachesAfter(RING, plant);
  }

  private static Map<String, String> breachesAfter(String fabric, Consumer<Testbed> plant) {
    FabricFile file = Lab.file(fabric);
    try (Lab lab = Lab.of(file.topology())) {
      lab.serve(PlacedSm.in(file));
      assertThat(breaches(lab, untouched -> {})).isEmpty();
      return breaches(lab, plant);
    }
  }

  private static Map<String, String> breaches(Lab lab, Consumer<Testbed> plant) {
    return lab.simulation()
        .operate(
            (bed, done) -> {
              plant.accept(bed);
              ConnectedPart part = ConnectedPart.managed(bed).get(0);
              Map<String, String> found = new HashMap<>();
              Invariants.ALL.forEach(
                  invariant ->
                      invariant
                          .breach(part)
                          .ifPresent(words -> found.put(invariant.name(), words)));
              done.accept(found);
            });
  }

  private static void routeClockwise(Testbed bed) {
    for (int from = 1; from <= 4; from++) {
      for (int to = 1; to <= 4; to++) {
        route(bed, from, lid(bed, to), from == to ? 1 : 2);
      }
    }
  }

  private static void route(Testbed bed, int onSwitch, int lid, int port) {
    Crossbar crossbar = bed.device(onSwitch - 1).crossbar();
    Struct block = new Struct(Smp.DATA_BYTES);
    crossbar.readBlock(0, block);
    block.set(TableBlocks.OUTPUT_PORTS, lid, port);
    crossbar.writeBlock(0, block);
  }

  /** Gives a LID the group of its LFT port and one more. */
  private static void widen(Testbed bed, int onSwitch, int lid, int port) {
    BitSet ports = new BitSet();
    ports.set(port);
    ports.set(bed.device(onSwitch - 1).crossbar().outputPort(lid));
    bed.device(onSwitch - 1)
        .adaptiveRouter()
        .change(groups -> groups.setGroup(lid, groups.addGroup(ports)));
  }

  private static void arm(Struct portInfo) {
    portInfo.set(PortInfo.STATE, PortState.ARMED.code());
  }

  private static Struct host(Testbed bed, int number) {
    return bed.port(new PortRef(3 + number, 1)).info();
  }

  private static int lid(Testbed bed, int host) {
    return host(bed, host).get(PortInfo.LID);
  }
}
