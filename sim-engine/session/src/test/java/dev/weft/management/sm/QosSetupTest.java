package dev.weft.management.sm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.session.scenario.script.Rig;
import dev.weft.simulator.Lab;
import dev.weft.simulator.PlacedSm;
import dev.weft.simulator.TamperedPort;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class QosSetupTest {
  private static final String FABRIC =
      """
      switches: {s: {ports: 8, enhanced_port0: true}, t: {ports: 8, enhanced_port0: false}}
      hosts: {admin: {}, a: {}, b: {}}
      links: ["admin,a -- s:[1-2]", "b -- t:1", "s:8 -- t:8"]
      """;
  private static final String QOS =
      "qos: {sl2vl: [0, 1, 5, drop], vlarb_high: '5:7', high_limit: 9, head_of_queue_lifetime: 12, leaf_head_of_queue_lifetime: 11}\n";
  private static final long MAP = 0x015F_0000_0000_0000L;
  private static final long POWER_ON_MAP = 0x0123_4567_0123_4567L;

  /** Both ends of four links, and port 0 of s. */
  private static final int PORTS = 9;

  private static final DirectedRoute S = Lab.route(1);
  private static final DirectedRoute A = Lab.route(1, 2);

  private final Lab lab = Lab.of(FABRIC);
  private final List<Mad> sent = new ArrayList<>();

  @AfterEach
  void close() {
    lab.close();
  }

  @Test
  void withoutTheSectionNoTableIsTouched() {
    sweep("", answer -> {});

    assertThat(requests(Mad.GET) + requests(Mad.SET)).isZero();
  }

  @Test
  void aNewPortTakesThreeSetsAndOneThatIsRightTakesNone() {
    assertThat(sweep(QOS, answer -> {}).problems()).isEmpty();

    assertThat(requests(Mad.GET)).isZero();
    assertThat(requests(Mad.SET)).isEqualTo(3 * PORTS);
    assertThat(List.of(map(A, 0), map(S, 0x0008), map(S, 0x0708), map(S, 0x0100)))
        .containsOnly(MAP);
    assertThat(lab.get(A, Attribute.PORT_INFO, 0).get(PortInfo.VL_HIGH_LIMIT)).isEqualTo(9);
    assertThat(lab.get(S, Attribute.PORT_INFO, 8).get(PortInfo.HEAD_OF_QUEUE_LIFE)).isEqualTo(12);
    assertThat(lab.get(S, Attribute.PORT_INFO, 2).get(PortInfo.HEAD_OF_QUEUE_LIFE)).isEqualTo(11);

    sweep(QOS, answer -> {});
    assertThat(requests(Mad.SET)).isZero();

    lab.set(S, Attribute.SL_TO_VL_TABLE, 0x0508, new Struct(Smp.DATA_BYTES));
    sweep(QOS, answer -> {});
    assertThat(requests(Mad.SET)).isEqualTo(1);
    assertThat(map(S, 0x0508)).isEqualTo(MAP);
  }

  @Test
  void aRunningFabricGetsAllButFewerLanes() {
    sweep("", answer -> {});
    sweep("qos: {max_vls: 2, high_limit: 9, head_of_queue_lifetime: 12}", answer -> {});

    Struct info = lab.get(S, Attribute.PORT_INFO, 8);
    assertThat(
            Stream.of(PortInfo.VL_HIGH_LIMIT, PortInfo.HEAD_OF_QUEUE_LIFE, PortInfo.OPERATIONAL_VLS)
                .map(info::get))
        .containsExactly(9, 12, 4);
    assertThat(map(S, 0x0108)).isEqualTo(0x0101_0101_0101_0101L);
  }

  @Test
  void aSwitchWithoutOptimizedProgrammingIsWrittenPairByPair() {
    sweep(QOS, change(Attribute.SWITCH_INFO, info -> info.set(SwitchInfo.OPTIMIZED_SL_TO_VL, 0)));

    assertThat(requests(Mad.SET))
        .as("six switch ports have nine inputs each")
        .isEqualTo(2 * PORTS + 3 + 6 * 9);
    assertThat(List.of(map(S, 0x0008), map(S, 0x0802))).containsOnly(MAP);
  }

  @Test
  void lanesAreFoldedOntoThoseThatALinkHas() {
    sweep(QOS, change(Attribute.PORT_INFO, info -> info.set(PortInfo.VL_CAP, 3)));

    assertThat(map(A, 0)).isEqualTo(0x011F_0000_0000_0000L);
    assertThat(
            lab.get(A, Attribute.VL_ARBITRATION_TABLE, TableBlocks.HIGH_PRIORITY_BLOCK << 16)
                .get(TableBlocks.TURNS, 0))
        .isEqualTo(0x107);
  }

  @Test
  void aPortWithOneLaneAndNoMapIsSentNothing() {
    sweep(
        QOS,
        change(
            Attribute.PORT_INFO,
            info -> Capability.SL_MAPPING.removeFrom(info.set(PortInfo.VL_CAP, 1))));

    assertThat(requests(Mad.SET)).isZero();
  }

  @Test
  void tablesThatAreTooSmallAreReportedOnce() {
    SweepResult result =
        sweep(
            QOS,
            change(Attribute.PORT_INFO, info -> info.set(PortInfo.VL_ARBITRATION_HIGH_CAP, 0)));

    assertThat(result.warnings())
        .singleElement()
        .asString()
        .contains("VL 5 has low priority on ports like this, with room for 0 high and 8 low");
  }

  @Test
  void theSimulatedSwitchTakesWildcardsForEitherPortOrBoth() {
    Struct zeros = new Struct(Smp.DATA_BYTES);

    lab.set(S, Attribute.SL_TO_VL_TABLE, 0x2_FF03, zeros);
    lab.set(S, Attribute.SL_TO_VL_TABLE, 0x1_05FF, zeros);
    assertThat(List.of(map(S, 0x0003), map(S, 0x0803), map(S, 0x0500), map(S, 0x0508)))
        .containsOnly(0L);
    assertThat(List.of(map(S, 0x0305), map(S, 0x0404))).containsOnly(POWER_ON_MAP);

    assertThat(lab.set(S, Attribute.SL_TO_VL_TABLE, 0x3_0000, zeros).get(Smp.STATUS)).isZero();
    assertThat(List.of(map(S, 0x0305), map(S, 0x0404))).containsOnly(0L);
  }

  @Test
  void aNewLinkCostsSixSetsAndALostOneNone() {
    for (Map.Entry<String, Integer> step :
        Map.of("add_cable: 's:7 -- t:7'", 6, "link_down: a", 0).entrySet()) {
      String file = FABRIC + "scenario: [{at: 15s, " + step.getKey() + "}]\n";

      assertThat(Rig.play(file + QOS).lastSweep().smps())
          .isEqualTo(Rig.play(file).lastSweep().smps() + step.getValue());
    }
  }

  @Test
  void aRefusedSetIsMadeGoodByAManagerThatAStepStarted() {
    Rig.passing(
        FABRIC
            + QOS
            + """
        scenario:
          - {at: 1s, stop_sm: admin}
          - reboot: a
          - {at: 4s, reject_sets: {port: a, attribute: SLtoVLMappingTable, count: 1}}
          - start_sm: b
          - {at: 9s, expect: {logged: "QoS tables may be wrong: Set(SLtoVLMappingTable) was refused", count: 1}}
          - traffic: {from: a, to: b, sl: 3, size: 1kB, retries: 0}
          - {at: 10s, expect: {counter: PortXmitDiscards, port: a, value: 1}}
        """);
  }

  @Test
  void aTakeoverAndItsReadBackReadThreeBlocksOfEachPort() {
    String file =
        FABRIC
            + "scenario: [{at: 1s, stop_sm: admin}, {start_sm: b}, {at: 40s, expect: {logged: reading back}}]\n";
    assertThat(smps(Rig.passing(file + QOS))).isEqualTo(smps(Rig.passing(file)) + 2 * 3 * PORTS);
  }

  private static long smps(Rig rig) {
    return rig.managers().get(1).smps();
  }

  private SweepResult sweep(String sections, Consumer<Mad> tamper) {
    sent.clear();
    return lab.sweep(
        PlacedSm.in(Lab.file(FABRIC + sections)).get(0).settings(),
        port ->
            TamperedPort.unadvertised(
                new TamperedPort(
                    port,
                    sent::add,
                    answer -> {
                      tamper.accept(answer);
                      return true;
                    })));
  }

  private static Consumer<Mad> change(Attribute attribute, Consumer<Struct> change) {
    return answer -> {
      if (answer.get(Mad.ATTRIBUTE) == attribute.id()) {
        change.accept(answer.smpData());
      }
    };
  }

  private long requests(int method) {
    Set<Integer> tables =
        Set.of(Attribute.SL_TO_VL_TABLE.id(), Attribute.VL_ARBITRATION_TABLE.id());
    return sent.stream()
        .filter(mad -> mad.get(Mad.METHOD) == method && tables.contains(mad.get(Mad.ATTRIBUTE)))
        .count();
  }

  private long map(DirectedRoute route, int modifier) {
    return lab.get(route, Attribute.SL_TO_VL_TABLE, modifier).get(TableBlocks.LANE_MAP, 0);
  }
}
