package dev.weft.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Switches whose port 0 has an address and nothing else. */
class BasePortTest {
  private static final String BASE = "enhanced_port0: false";

  @Test
  void itKeepsItsAddressAndShowsNoStateMtuLanesOrRate() {
    try (Lab lab = Lab.of(SmallFabrics.TRIANGLE).on("h2")) {
      lab.sweep();
      assertThat(
              lab.setPort(
                  Lab.route(1),
                  0,
                  info -> info.set(PortInfo.LID, 77).set(PortInfo.NEIGHBOR_MTU, 3)))
          .isZero();

      Struct info = lab.get(Lab.route(1), Attribute.PORT_INFO, 0);
      assertThat(info.get(PortInfo.LID)).isEqualTo(77);
      assertThat(
              Stream.of(
                      PortInfo.STATE,
                      PortInfo.PHYSICAL_STATE,
                      PortInfo.MTU_CAP,
                      PortInfo.NEIGHBOR_MTU,
                      PortInfo.VL_CAP,
                      PortInfo.WIDTH_SUPPORTED,
                      PortInfo.WIDTH_ACTIVE,
                      PortInfo.SPEED_ACTIVE,
                      PortInfo.SPEED_EXT_ACTIVE)
                  .map(info::get))
          .containsOnly(0);
      assertThat(lab.tryGet(Lab.route(1), Attribute.VL_ARBITRATION_TABLE, 1 << 16).get(Smp.STATUS))
          .isEqualTo(MadStatus.INVALID_VALUE);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sm: {host: admin}",
        "sm: {host: spine1}",
        "sm: {host: admin}\nqos: {}\npartitions: [{pkey: 5, full: all}]"
      })
  void repairsAndQuietTimesCostNoMoreThanWithEnhancedPorts(String sections) {
    String cabling = ManagedLab.TWO_LEAVES.substring(0, ManagedLab.TWO_LEAVES.indexOf("sm:"));
    String base = cabling.replace("{ports: 8}", "{ports: 8, " + BASE + "}") + sections;

    List<Long> enhanced = costs(base.replace(BASE, "enhanced_port0: true"));

    assertThat(costs(base))
        .zipSatisfy(enhanced, (cost, usual) -> assertThat(cost).isBetween(1L, usual));
  }

  /** The packets that pass between switches for a host's reboot, and then in a quiet minute. */
  private static List<Long> costs(String yaml) {
    try (ManagedLab lab = new ManagedLab(yaml, 1)) {
      lab.pass(30_000);
      long atStart = packets(lab);
      lab.reboot("c");
      long repaired = packets(lab);
      assertThat(lab.lid("c")).isPositive();
      lab.pass(60_000);
      return List.of(repaired - atStart, packets(lab) - repaired);
    }
  }

  private static long packets(ManagedLab lab) {
    return lab.get(
        testbed ->
            Stream.of("spine1", "spine2")
                .map(name -> testbed.device(lab.port(name).node()))
                .flatMap(spine -> Stream.of(spine.port(1), spine.port(2)))
                .mapToLong(port -> port.counters().get(Counter.RECEIVE_PACKETS))
                .sum());
  }
}
