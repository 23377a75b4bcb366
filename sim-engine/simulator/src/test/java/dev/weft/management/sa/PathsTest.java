package dev.weft.management.sa;

import static dev.weft.management.mad.sa.PathRecord.DGID;
import static dev.weft.management.mad.sa.PathRecord.DLID;
import static dev.weft.management.mad.sa.PathRecord.MTU;
import static dev.weft.management.mad.sa.PathRecord.RATE;
import static dev.weft.management.mad.sa.PathRecord.SLID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.MultiPathRecord;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.RateCodes;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.sa.Selector;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathsTest {
  /** Between s2 and s3 lies one poor link. Every host has two LIDs. */
  private static final String CHAIN =
"""
switches:
  s[1-2]: {ports: 4, enhanced_port0: false}
  s3: {ports: 4}
hosts:
  a[1-2]: {}
  b: {}
  c: {}
  old: {rate: 4xEDR}
links:
  - a[1-2] -- s1:[1-2]
  - b -- s2:1
  - old -- s2:2
  - c -- s3:1
  - s1:4 -- s2:3
  - {ends: "s2:4 -- s3:3", rate: 2xEDR, mtu: 1024}
sm:
  - {host: a1, lmc: 1}
""";

  @AutoClose private static final AdministeredLab SA = AdministeredLab.serving(CHAIN);

  @ParameterizedTest
  @CsvSource({
    "a1, b, 5, 200, 18",
    "a1, c, 3, 50, 18",
    "c, s1, 3, 50, 18",
    "s2, s1, 5, 200, 18",
    "a1, s2, 5, 200, 18",
    "s2, old, 5, 100, 18",
    "s2, s2, 5, 200, 0",
    "s3, s2, 3, 50, 18",
    "a1, old, 5, 100, 18",
    "c, c, 5, 200, 0",
    "old, c, 3, 40, 18"
  })
  void aPathIsAsGoodAsItsPoorestLinkInCodesThatItsEndsKnow(
      String from, String to, int mtu, double gbps, int lifetime) {
    Struct path =
        SA.askPath(from, to)
            .method(Mad.GET)
            .with(PathRecord.REVERSIBLE, 1)
            .with(PathRecord.P_KEY, PartitionKeys.DEFAULT)
            .only();
    assertThat(
            Stream.of(SLID, DLID, MTU, PathRecord.LIFETIME, PathRecord.REVERSIBLE, PathRecord.P_KEY)
                .map(component -> component.get(path)))
        .containsExactly(SA.lid(from), SA.lid(to), mtu, lifetime, 1, 0xFFFF);
    assertThat(RateCodes.gbps(RATE.get(path))).hasValue(gbps);
    assertThat(Gid.read(DGID.in(path))).isEqualTo(SA.gid(to));
  }

  /** The path has MTU code 3 and 50 Gb/s. Rate codes: 4 is 30, 7 is 40, 16 is 100 and 20 is 50. */
  @ParameterizedTest
  @CsvSource({
    "GREATER_THAN, 2, 3, 7, 20",
    "GREATER_THAN, 3, , 20, ",
    "LESS_THAN, 3, 2, 7, 4",
    "LESS_THAN, 5, 3, 16, 20",
    "LESS_THAN, 1, , 2, ",
    "EXACTLY, 2, 2, 7, 7",
    "EXACTLY, 4, , 16, ",
    "BEST, 0, 3, 0, 20"
  })
  void selectorsChooseTheBestThatTheyAdmit(
      Selector selector, int askedMtu, Integer mtu, int askedRate, Integer rate) {
    assertThat(
            SA
                .askPath("a1", "c")
                .with(PathRecord.MTU_SELECTOR, selector.code())
                .with(MTU, askedMtu)
                .column(MTU)
                .stream()
                .distinct())
        .isEqualTo(Stream.ofNullable(mtu).toList());
    assertThat(
            SA
                .askPath("a1", "c")
                .with(PathRecord.RATE_SELECTOR, selector.code())
                .with(RATE, askedRate)
                .column(RATE)
                .stream()
                .distinct())
        .isEqualTo(Stream.ofNullable(rate).toList());
  }

  @ParameterizedTest
  @CsvSource({"'qos: {}', 6", "'', 0"})
  void withQosAPathHasItsPartitionsServiceLevel(String qos, int level) {
    String partitions = "partitions: [{pkey: 0x7fff, full: all, sl: 6}]\n";
    try (AdministeredLab sa = AdministeredLab.serving(CHAIN + partitions + qos)) {
      assertThat(sa.askPath("a1", "b").column(PathRecord.SL)).containsOnly(level);
      assertThat(sa.askPath("a1", "b").with(PathRecord.SL, 1).column(PathRecord.SL))
          .containsOnly(1);
      Question many = sa.askMultiPath(List.of(sa.gid("a1")), List.of(sa.gid("b")));
      assertThat(many.column(PathRecord.SL)).containsOnly(level);
    }
  }

  @Test
  void thereIsNoPathOnAServiceLevelThatIsDropped() {
    try (AdministeredLab sa = AdministeredLab.serving(CHAIN + "qos: {sl2vl: [0, drop, 1]}")) {
      for (Question question : List.of(sa.askPath("a1", "b"), sa.askPath("a1", "a1"))) {
        assertThat(question.with(PathRecord.SL, 1).records()).isEmpty();
        assertThat(question.with(PathRecord.SL, 2).column(PathRecord.SL)).containsOnly(2);
      }
      Question many = sa.askMultiPath(List.of(sa.gid("a1")), List.of(sa.gid("b")));
      assertThat(many.with(MultiPathRecord.SL, 1).records()).isEmpty();
      assertThat(many.with(MultiPathRecord.SL, 2).column(PathRecord.SL)).containsOnly(2);
    }
  }

  @Test
  void pathsThatShareNoLidComeFirst() {
    Question all = SA.askPath("a1", "b");
    assertThat(all.records())
        .map(path -> "%d>%d".formatted(SLID.get(path) - SA.lid("a1"), DLID.get(path) - SA.lid("b")))
        .containsExactly("0>0", "1>1", "0>1", "1>0");
    assertThat(all.column(PathRecord.PREFERENCE)).containsExactly(0, 0, 2, 2);
    assertThat(all.with(PathRecord.PATH_COUNT, 3).records()).hasSize(3);
    assertThat(all.with(DLID, SA.lid("b") + 1).column(DLID))
        .containsExactly(SA.lid("b") + 1, SA.lid("b") + 1);
  }

  @Test
  void anEndThatIsLeftOutIsEveryPort() {
    assertThat(SA.ask(PathRecord.TYPE).records()).hasSize(13 * 13);
    assertThat(
            SA.ask(PathRecord.TYPE)
                .with(SLID, SA.lid("b"))
                .with(PathRecord.PATH_COUNT, 1)
                .records())
        .hasSize(8);
    assertThat(SA.ask(PathRecord.TYPE).method(Mad.GET).records()).hasSize(1);
  }

  @Test
  void whatNoPolicySetsIsAsAsked() {
    Struct path =
        SA.askPath("a1", "b")
            .method(Mad.GET)
            .with(PathRecord.SL, 3)
            .with(PathRecord.SERVICE_ID_HIGH, 1)
            .with(PathRecord.SERVICE_ID_LOW, 9)
            .with(PathRecord.RAW_TRAFFIC, 1)
            .only();
    assertThat(
            Stream.of(PathRecord.SL, PathRecord.SERVICE_ID_LOW, PathRecord.P_KEY)
                .map(component -> component.get(path)))
        .containsExactly(3, 9, 0);
  }

  @Test
  void badQueriesAreRefusedAndStrangersHaveNoPath() {
    assertThat(SA.askPath("a1", "b").with(DLID, SA.lid("c")).status())
        .isEqualTo(SaStatus.INVALID_REQUEST);
    assertThat(SA.askPath("a1", "b").with(MTU, 6).status()).isEqualTo(SaStatus.INVALID_REQUEST);
    assertThat(SA.askPath("a1", "b").with(RATE, 63).status()).isEqualTo(SaStatus.INVALID_REQUEST);
    assertThat(SA.askPath("a1", "b").with(PathRecord.SERVICE_ID_LOW, 1).status())
        .isEqualTo(SaStatus.TOO_FEW_COMPONENTS);
    assertThat(
            SA.askPath("a1", "b").with(DGID, new Gid(0xFEC0L << 48, SA.gid("b").guid())).records())
        .isEmpty();
    assertThat(SA.askPath("a1", "b").with(DLID, 999).records()).isEmpty();
  }

  @Test
  void multiPathsAreSpreadOverThePortsNamed() {
    Question question =
        SA.askMultiPath(List.of(SA.gid("a1"), SA.gid("a2")), List.of(SA.gid("b"), SA.gid("c")));
    assertThat(question.answer().orElseThrow().get(Mad.ATTRIBUTE))
        .isEqualTo(PathRecord.TYPE.attribute());
    assertThat(question.records()).hasSize(16);
    question.with(MultiPathRecord.PATH_COUNT, 2);
    assertThat(question.column(SLID)).containsExactly(SA.lid("a1"), SA.lid("a2"));
    assertThat(question.column(DLID)).containsExactly(SA.lid("b"), SA.lid("c"));
    assertThat(question.with(MultiPathRecord.MTU, 5).column(DLID))
        .containsExactly(SA.lid("b"), SA.lid("b"));
  }

  @Test
  void aMultiPathRequestMaySpanSegments() {
    List<Gid> sources = Collections.nCopies(40, SA.gid("a1"));
    assertThat(SA.askMultiPath(sources, List.of(SA.gid("c"))).column(MTU))
        .containsExactly(3, 3, 3, 3);
    assertThat(SA.askMultiPath(sources, List.of(Gid.ZERO)).status())
        .isEqualTo(SaStatus.INVALID_GID);
    assertThat(SA.askMultiPath(sources, List.of()).status()).isEqualTo(SaStatus.INVALID_REQUEST);
    assertThat(SA.askMultiPath(sources, sources).with(MultiPathRecord.SOURCE_COUNT, 41).status())
        .isEqualTo(SaStatus.INVALID_REQUEST);
    assertThat(SA.ask(MultiPathRecord.TYPE).method(Sa.GET_MULTI).status())
        .isEqualTo(SaStatus.TOO_FEW_COMPONENTS);
  }

  /** Twin cables differ, so some routes come back by a poorer one than they left by. */
  @Test
  void aReversiblePathFitsBothWays() {
    String twins =
"""
switches:
  s[1-2]: {ports: 4}
hosts:
  a[1-2]: {}
  b[1-2]: {}
links:
  - a[1-2] -- s1:[1-2]
  - b[1-2] -- s2:[1-2]
  - s1:3 -- s2:3
  - {ends: "s1:4 -- s2:4", mtu: 1024}
""";
    try (AdministeredLab sa = AdministeredLab.serving(twins)) {
      Set<String> seen = new TreeSet<>();
      for (String a : List.of("a1", "a2")) {
        for (String b : List.of("b1", "b2")) {
          Struct out = sa.askPath(a, b).only();
          int back = MTU.get(sa.askPath(b, a).only());
          seen.add(MTU.get(out) + "/" + back);
          assertThat(PathRecord.REVERSIBLE.get(out)).isEqualTo(back >= MTU.get(out) ? 1 : 0);
          assertThat(sa.askPath(a, b).with(PathRecord.REVERSIBLE, 1).column(MTU))
              .containsExactly(Math.min(back, MTU.get(out)));
        }
      }
      assertThat(seen).containsExactly("3/3", "3/5", "5/3", "5/5");
    }
  }

  @Test
  void aQosPolicyHoldsForMultiPathRecordsToo() {
    String policy =
        """
      qos:
        policy:
          qos_levels: [{name: default, sl: 1}, {name: bulk, sl: 3, mtu_limit: 2, rate_limit: 3, packet_life: 9}]
          qos_match_rules: [{service_id: 0x8100000000000002, qos_level_name: bulk}]
      """;
    try (AdministeredLab sa = AdministeredLab.serving(CHAIN + policy)) {
      for (int low : List.of(2, 3)) {
        Struct path =
            sa.askMultiPath(List.of(sa.gid("a1")), List.of(sa.gid("b")))
                .with(MultiPathRecord.SERVICE_ID_HIGH, 0x81)
                .with(MultiPathRecord.SERVICE_ID_LOW, low)
                .records()
                .get(0);
        assertThat(
                Stream.of(PathRecord.SL, MTU, RATE, PathRecord.LIFETIME)
                    .map(term -> term.get(path)))
            .isEqualTo(low == 2 ? List.of(3, 2, 3, 9) : List.of(1, 5, 17, 18));
      }
    }
  }
}
