package dev.weft.management.sm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.simulator.Lab;
import dev.weft.simulator.TamperedPort;
import dev.weft.topology.Guids;
import dev.weft.topology.Mtu;
import dev.weft.topology.Rate;
import dev.weft.topology.generate.Torus;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The subnet manager when devices are silent, refuse, or contradict each other. */
class FaultyFabricTest {
  private static final String STAR =
      """
      switches:
        s[1-2]: {ports: 8}
      hosts:
        h[1-4]: {}
      links:
        - h[1-3] -- s1:[1-3]
        - s1:8 -- s2:8
        - h4 -- s2:1
      """;

  @Property(seed = "1", tries = 20)
  void lostRequestsAndAnswersAreMadeUpFor(@ForAll long seed) {
    Random random = new Random(seed);
    Predicate<Mad> mostly = mad -> random.nextInt(100) >= 3;
    try (Lab lab = Lab.of(STAR)) {
      assertThat(sweep(lab, mostly, mostly).problems()).isEmpty();
      assertThat(lab.inactiveLinks()).isEmpty();
    }
  }

  @Test
  void aSilentNodeIsNamedByItsSwitchPort() {
    try (Lab lab = Lab.of(STAR)) {
      SweepResult result = sweep(lab, mad -> !isFor(mad, 2), mad -> true);
      assertThat(result.problems())
          .singleElement()
          .asString()
          .matches(
              "\"s1\" .* port 2: the node beyond is silent: Get\\(NodeInfo\\) was not answered.*");
      assertThat(inactive(lab)).containsExactly("s1:2");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SWITCH_INFO", "PORT_INFO"})
  void aSwitchThatFallsSilentIsLeftOut(Attribute unanswered) {
    try (Lab lab = Lab.of(STAR)) {
      SweepResult result =
          sweep(
              lab,
              mad -> !(isFor(mad, 8) && mad.get(Mad.ATTRIBUTE) == unanswered.id()),
              mad -> true);
      assertThat(result.problems())
          .singleElement()
          .asString()
          .contains("\"s2\"", unanswered.toString());
      assertThat(inactive(lab)).containsExactly("s1:8", "s2:1");
    }
  }

  @Test
  void aRefusedSetIsReportedWithItsStatus() {
    Predicate<Mad> spoil =
        mad -> {
          if (isFor(mad, 3) && mad.get(Mad.METHOD) == Mad.SET) {
            mad.smpData().set(PortInfo.NEIGHBOR_MTU, 0);
          }
          return true;
        };
    try (Lab lab = Lab.of(STAR)) {
      assertThat(sweep(lab, spoil, mad -> true).problems())
          .singleElement()
          .asString()
          .contains("\"h3 mlx5_0\"", "0x001c", "invalid value", "the port is Init");
      assertThat(inactive(lab)).containsExactly("s1:3");
    }
  }

  @Test
  void aSecondNodeWithOneGuidIsLeftOut() {
    Predicate<Mad> clone =
        mad -> {
          if (isFor(mad, 3) && mad.get(Mad.ATTRIBUTE) == Attribute.NODE_INFO.id()) {
            mad.smpData().set(NodeInfo.NODE_GUID, Guids.forName("h2/mlx5_0"));
          }
          return true;
        };
    try (Lab lab = Lab.of(STAR)) {
      assertThat(sweep(lab, mad -> true, clone).problems())
          .singleElement()
          .asString()
          .contains("port 3", "same GUID as \"h2 mlx5_0\"");
      assertThat(inactive(lab)).containsExactly("s1:3");
    }
  }

  @Test
  void lidsStayWithinTheSmallestTable() {
    Predicate<Mad> small =
        mad -> {
          if (isFor(mad, 8) && mad.get(Mad.ATTRIBUTE) == Attribute.SWITCH_INFO.id()) {
            mad.smpData().set(SwitchInfo.LINEAR_CAP, 6);
          }
          return true;
        };
    try (Lab lab = Lab.of(STAR.replace("h[1-4]: {}", "h[1-3]: {}\n  h4: {lid: 500}"))) {
      assertThat(sweep(lab, mad -> true, small).problems())
          .singleElement()
          .asString()
          .contains("h4", "no LID is left");
      assertThat(inactive(lab)).containsExactly("s2:1");
    }
  }

  @Test
  void aManagerWithoutALinkSaysSo() {
    try (Lab lab = Lab.of("hosts: {a: {}}")) {
      assertThat(lab.sweep().problems())
          .singleElement()
          .asString()
          .endsWith("own port has no link");
      assertThat(lab.timeline()).last().asString().endsWith("subnet up in part");
    }
  }

  @Test
  void aSilentLocalPortEndsTheSweep() {
    try (Lab lab = Lab.of(STAR)) {
      SweepResult result = sweep(lab, mad -> false, mad -> true);
      assertThat(result.subnet()).isEmpty();
      assertThat(result.problems()).singleElement().asString().startsWith("the local port");
    }
  }

  @Test
  void aRingIsManagedAsFarAsDirectedRoutesReach() {
    try (Lab lab = Lab.of(new Torus(List.of(123), 1).topology(Rate.DEFAULT, Mtu.DEFAULT))) {
      assertThat(lab.sweep().problems()).isEmpty();
      assertThat(inactive(lab)).isEmpty();
    }
    try (Lab lab = Lab.of(new Torus(List.of(130), 1).topology(Rate.DEFAULT, Mtu.DEFAULT))) {
      SweepResult result = lab.sweep();
      assertThat(result.subnet().orElseThrow().switches()).hasSize(125);
      assertThat(result.problems())
          .hasSize(4)
          .allMatch(problem -> problem.text().contains("63 hops"));
    }
  }

  /** Whether an SMP is for the neighbour on that port of the first switch. */
  private static boolean isFor(Mad mad, int port) {
    return mad.get(Smp.HOP_COUNT) == 2 && Smp.initialPath(mad, 2) == port;
  }

  private static SweepResult sweep(Lab lab, Predicate<Mad> letsOut, Predicate<Mad> letsIn) {
    return lab.sweep(SmSettings.DEFAULT, port -> new TamperedPort(port, letsOut, letsIn));
  }

  private static List<String> inactive(Lab lab) {
    return lab.inactiveLinks().stream().map(link -> lab.topology().name(link.a())).toList();
  }
}
