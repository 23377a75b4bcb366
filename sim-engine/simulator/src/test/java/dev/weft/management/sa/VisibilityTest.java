package dev.weft.management.sa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.sa.ArbitrationRecord;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.GuidInfoRecord;
import dev.weft.management.mad.sa.LinearTableRecord;
import dev.weft.management.mad.sa.LinkRecord;
import dev.weft.management.mad.sa.NodeRecord;
import dev.weft.management.mad.sa.PartitionTableRecord;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.PortInfoRecord;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SlToVlRecord;
import dev.weft.management.mad.sa.SwitchInfoRecord;
import dev.weft.management.mad.smp.PortInfo;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What callers may learn when not everybody shares a partition. */
class VisibilityTest {
  private static final String FABRIC =
"""
switches:
  s: {ports: 5}
hosts:
  admin: {}
  server: {}
  client[1-2]: {}
  other: {}
links:
  - admin,server,client[1-2],other -- s:[1-5]
""";

  private static final Map<String, List<Integer>> KEYS =
      Map.of(
          "admin",
          List.of(0xFFFF),
          "server",
          List.of(0x7FFF, 0x8001),
          "client1",
          List.of(0x7FFF, 0x0001),
          "client2",
          List.of(0x7FFF, 0x0001));

  @AutoClose
  private final AdministeredLab sa =
      AdministeredLab.frozen(
          FABRIC, port -> KEYS.getOrDefault(AdministeredLab.nameOf(port), List.of(0x7FFF)));

  @Test
  void aLimitedMemberSeesItselfAndFullMembers() {
    List<Integer> visible = Stream.of("admin", "server", "client1").map(sa::lid).toList();
    sa.on("client1");
    Map.of(
            NodeRecord.TYPE,
            NodeRecord.LID,
            PortInfoRecord.TYPE,
            PortInfoRecord.LID,
            GuidInfoRecord.TYPE,
            GuidInfoRecord.LID,
            SlToVlRecord.TYPE,
            SlToVlRecord.LID,
            ArbitrationRecord.TYPE,
            ArbitrationRecord.LID,
            PartitionTableRecord.TYPE,
            PartitionTableRecord.LID,
            PathRecord.TYPE,
            PathRecord.DLID)
        .forEach(
            (type, lid) ->
                assertThat(sa.ask(type).trusted().column(lid))
                    .as("%s", type)
                    .hasSameElementsAs(visible));
    for (RecordType ofSwitches :
        List.of(SwitchInfoRecord.TYPE, LinearTableRecord.TYPE, LinkRecord.TYPE)) {
      assertThat(sa.on("client1").ask(ofSwitches).records()).isEmpty();
      assertThat(sa.on("admin").ask(ofSwitches).records()).isNotEmpty();
    }
    assertThat(
            sa.on("client1")
                .ask(NodeRecord.TYPE)
                .with(NodeRecord.PORT_GUID, sa.port("other").guid())
                .records())
        .isEmpty();
  }

  @Test
  void aPathNeedsAPartitionWithAFullMemberAndACallerWhoSeesBothEnds() {
    assertThat(sa.askPath("client1", "server").column(PathRecord.P_KEY)).containsExactly(0x0001);
    assertThat(sa.askPath("server", "client1").column(PathRecord.P_KEY)).containsExactly(0x8001);
    assertThat(sa.askPath("client1", "server").with(PathRecord.P_KEY, 0x8001).records()).hasSize(1);
    assertThat(sa.askPath("client1", "server").with(PathRecord.P_KEY, 0xFFFF).records()).isEmpty();
    assertThat(sa.askPath("client1", "client2").records()).isEmpty();
    assertThat(sa.on("other").askPath("client1", "server").records()).isEmpty();
    assertThat(sa.askMultiPath(List.of(sa.gid("client1")), List.of(sa.gid("server"))).records())
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 0x77})
  void theDefaultKeyOpensNothingOnceTheManagerHasItsOwn(long smKey) {
    String fabric =
        """
      switches:
        s: {ports: 2}
      hosts:
        h[1-2]: {}
      links:
        - h[1-2] -- s:[1-2]
      sm:
        - {host: h1, m_key: 0xabc, m_key_protection: 2, sm_key: 0x%x}
      """;
    Component mKey = PortInfoRecord.TYPE.embedded(PortInfo.M_KEY);
    try (AdministeredLab keyed = AdministeredLab.serving(fabric.formatted(smKey)).on("h2")) {
      Question port = keyed.ask(PortInfoRecord.TYPE).with(PortInfoRecord.LID, keyed.lid("h1"));
      assertThat(port.column(mKey)).containsExactly(0);
      assertThat(port.trusted().answer()).isEmpty();
      assertThat(port.header(Sa.SM_KEY, smKey).column(mKey))
          .containsExactly(smKey == 0 ? 0 : 0xabc);
    }
  }
}
