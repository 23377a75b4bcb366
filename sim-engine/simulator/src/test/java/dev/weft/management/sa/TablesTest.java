package dev.weft.management.sa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.ArbitrationRecord;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.EmbeddedAttribute;
import dev.weft.management.mad.sa.GuidInfoRecord;
import dev.weft.management.mad.sa.LinearTableRecord;
import dev.weft.management.mad.sa.LinkRecord;
import dev.weft.management.mad.sa.NodeRecord;
import dev.weft.management.mad.sa.PartitionTableRecord;
import dev.weft.management.mad.sa.PortInfoRecord;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.sa.SlToVlRecord;
import dev.weft.management.mad.sa.SmInfoRecord;
import dev.weft.management.mad.sa.SwitchInfoRecord;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.NodeDescription;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.SmInfo;
import dev.weft.management.mad.smp.SmState;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.sm.SmSettings;
import dev.weft.simulator.Lab;
import dev.weft.simulator.PlacedSm;
import dev.weft.testing.Project;
import dev.weft.topology.PortFinder;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The records that describe nodes, ports and their tables. */
class TablesTest {
  static final String FABRIC =
"""
switches:
  s1: {ports: 4}
  s2: {ports: 4, enhanced_port0: false}
hosts:
  h[1-2]: {}
  io: {ports: 2}
links:
  - h[1-2] -- s[1-2]:1
  - io:[1-2] -- s[1-2]:2
  - s1:4 -- s2:3
sm:
  - {host: h1, priority: 7, lmc: 1}
""";

  @AutoClose private final AdministeredLab sa = AdministeredLab.serving(FABRIC).on("h2");

  @Test
  void eachEndPortHasANodeRecord() {
    assertThat(sa.ask(NodeRecord.TYPE).records()).hasSize(6);
    SubnetNode io = sa.port("io").node();
    assertThat(sa.ask(NodeRecord.TYPE).with(NodeRecord.NODE_GUID, io.guid()).records())
        .map(NodeRecord.INFO::in)
        .map(info -> Map.entry(info.get(NodeInfo.ARRIVAL_PORT), info.getLong(NodeInfo.PORT_GUID)))
        .containsExactly(Map.entry(1, io.guid() + 1), Map.entry(2, io.guid() + 2));
    assertThat(
            sa.ask(NodeRecord.TYPE)
                .with(NodeRecord.PORT_GUID, io.guid() + 2)
                .column(NodeRecord.LID))
        .containsExactly(io.port(2).lid());
    assertThat(
            sa.ask(NodeRecord.TYPE)
                .with(NodeRecord.TYPE.embedded(NodeInfo.NODE_TYPE), 2)
                .column(NodeRecord.LID))
        .containsExactly(sa.lid("s1"), sa.lid("s2"));
  }

  @Test
  void aDescriptionMatchesUpToItsEnd() {
    Question named = sa.ask(NodeRecord.TYPE).naming(NodeRecord.DESCRIPTION);
    NodeDescription.write(NodeRecord.DESCRIPTION.in(Sa.data(named.mad())), "s2\0junk");
    assertThat(named.column(NodeRecord.LID)).containsExactly(sa.lid("s2"));
  }

  @Test
  void anyLidOfAPortFindsItsBaseLid() {
    int base = sa.lid("h2");
    Map.of(
            NodeRecord.TYPE,
            NodeRecord.LID,
            PortInfoRecord.TYPE,
            PortInfoRecord.LID,
            GuidInfoRecord.TYPE,
            GuidInfoRecord.LID,
            SlToVlRecord.TYPE,
            SlToVlRecord.LID)
        .forEach(
            (type, lid) ->
                assertThat(sa.ask(type).with(lid, base + 1).column(lid)).containsExactly(base));
    assertThat(sa.ask(LinkRecord.TYPE).with(LinkRecord.TO_LID, base + 1).column(LinkRecord.TO_LID))
        .containsExactly(base);
  }

  @Test
  void aGetWantsExactlyOneRecordAndATableAnyNumber() {
    assertThat(sa.ask(NodeRecord.TYPE).method(Mad.GET).status())
        .isEqualTo(SaStatus.TOO_MANY_RECORDS);
    Question nobody = sa.ask(NodeRecord.TYPE).with(NodeRecord.LID, 999);
    assertThat(nobody.answer().orElseThrow().get(Sa.ATTRIBUTE_OFFSET)).isZero();
    assertThat(nobody.records()).isEmpty();
    assertThat(nobody.method(Mad.GET).status()).isEqualTo(SaStatus.NO_RECORDS);
    assertThat(nobody.method(Mad.SET).status()).isEqualTo(MadStatus.UNSUPPORTED_ATTRIBUTE);
    assertThat(nobody.header(Mad.CLASS_VERSION, 1).status()).isEqualTo(MadStatus.BAD_VERSION);
  }

  @Test
  void capabilitiesMatchExactlyUnlessTheModifierSaysAtLeast() {
    Question managers = sa.ask(PortInfoRecord.TYPE).with(PortInfoRecord.CAPABILITIES, 2);
    assertThat(managers.records()).isEmpty();
    assertThat(managers.header(Mad.MODIFIER, 0x8000_0000L).column(PortInfoRecord.LID))
        .containsExactly(sa.smLid());
  }

  @Test
  void onlyTheRightKeySeesSecrets() {
    sa.port("h2").info().set(PortInfo.M_KEY, 77);
    Component mKey = PortInfoRecord.TYPE.embedded(PortInfo.M_KEY);
    assertThat(sa.ask(PortInfoRecord.TYPE).column(mKey)).containsOnly(0);
    assertThat(sa.ask(PortInfoRecord.TYPE).with(mKey, 77).records()).isEmpty();
    assertThat(sa.ask(PartitionTableRecord.TYPE).status()).isEqualTo(SaStatus.INVALID_REQUEST);
    assertThat(sa.ask(NodeRecord.TYPE).trusted().answer().orElseThrow().getLong(Sa.SM_KEY))
        .isZero();
    assertThat(sa.ask(NodeRecord.TYPE).header(Sa.SM_KEY, 2).answer()).isEmpty();
  }

  @Test
  void aLinkIsListedFromBothEnds() {
    assertThat(sa.ask(LinkRecord.TYPE).records()).hasSize(10);
    Struct link =
        sa.ask(LinkRecord.TYPE)
            .with(LinkRecord.FROM_LID, sa.lid("s1"))
            .with(LinkRecord.TO_LID, sa.lid("s2"))
            .only();
    assertThat(List.of(LinkRecord.FROM_PORT.get(link), LinkRecord.TO_PORT.get(link)))
        .containsExactly(4, 3);
    assertThat(sa.ask(LinkRecord.TYPE).with(LinkRecord.FROM_PORT, 2).records()).hasSize(3);
  }

  @Test
  void switchRecordsAreWhatTheSwitchHolds() {
    int lid = sa.lid("s2");
    Struct table =
        LinearTableRecord.TABLE.in(
            sa.ask(LinearTableRecord.TYPE).with(LinearTableRecord.LID, lid).only());
    assertThat(table.toByteArray())
        .isEqualTo(sa.lab().get(Lab.route(1), Attribute.LINEAR_FORWARDING_TABLE, 0).toByteArray());
    Struct info =
        SwitchInfoRecord.INFO.in(
            sa.ask(SwitchInfoRecord.TYPE).with(SwitchInfoRecord.LID, lid).only());
    assertThat(info.get(SwitchInfo.LINEAR_TOP))
        .isEqualTo(sa.lab().get(Lab.route(1), Attribute.SWITCH_INFO, 0).get(SwitchInfo.LINEAR_TOP));
    assertThat(sa.ask(LinearTableRecord.TYPE).with(LinearTableRecord.BLOCK, 1).records()).isEmpty();
  }

  @Test
  void portTablesAreReadWhenTheyAreAskedFor() {
    int lid = sa.lid("s2");
    assertShowsWrite(
        Attribute.P_KEY_TABLE,
        3 << 16,
        PartitionTableRecord.TABLE,
        sa.ask(PartitionTableRecord.TYPE)
            .trusted()
            .with(PartitionTableRecord.LID, lid)
            .with(PartitionTableRecord.PORT, 3));
    assertShowsWrite(
        Attribute.SL_TO_VL_TABLE,
        0x0103,
        SlToVlRecord.TABLE,
        sa.ask(SlToVlRecord.TYPE)
            .with(SlToVlRecord.LID, lid)
            .with(SlToVlRecord.INPUT_PORT, 1)
            .with(SlToVlRecord.OUTPUT_PORT, 3));
    assertShowsWrite(
        Attribute.VL_ARBITRATION_TABLE,
        0x3_0002,
        ArbitrationRecord.TABLE,
        sa.ask(ArbitrationRecord.TYPE)
            .with(ArbitrationRecord.LID, lid)
            .with(ArbitrationRecord.PORT, 2)
            .with(ArbitrationRecord.BLOCK, 3));
    assertShowsWrite(
        Attribute.GUID_INFO,
        0,
        GuidInfoRecord.TABLE,
        sa.ask(GuidInfoRecord.TYPE).with(GuidInfoRecord.LID, lid));
    assertThat(
            sa.ask(GuidInfoRecord.TYPE)
                .with(GuidInfoRecord.TYPE.components().get(2), sa.port("io").guid())
                .column(GuidInfoRecord.LID))
        .containsExactly(sa.lid("io"));
  }

  @Test
  void aManagerThatStartsLaterIsListedAtOnce() {
    assertThat(sa.ask(SmInfoRecord.TYPE).column(SmInfoRecord.LID)).containsExactly(sa.smLid());
    sa.lab()
        .serve(
            List.of(
                new PlacedSm(
                    PortFinder.find(sa.lab().topology(), "h2", Location.of("test")),
                    SmSettings.DEFAULT)));
    sa.lab().pause(Duration.ofMillis(100));
    assertThat(sa.ask(SmInfoRecord.TYPE).records())
        .map(SmInfoRecord.INFO::in)
        .map(info -> SmState.of(info) + " " + info.get(SmInfo.PRIORITY))
        .containsExactly("MASTER 7", "STANDBY 0");
    assertThat(
            sa.ask(SmInfoRecord.TYPE)
                .with(SmInfoRecord.TYPE.embedded(SmInfo.STATE), SmState.STANDBY.code())
                .column(SmInfoRecord.LID))
        .containsExactly(sa.lid("h2"));
    Question toStandby = sa.ask(NodeRecord.TYPE);
    toStandby.mad().remoteLid(sa.lid("h2"));
    assertThat(toStandby.answer()).isEmpty();
  }

  @Test
  void localPortNumNamesThePortThatTheManagerCameInBy() throws IOException {
    try (AdministeredLab example =
        AdministeredLab.serving(
            Files.readString(Project.ROOT.resolve("examples/local-port-number.yaml")))) {
      Question ports =
          example
              .on("node1")
              .ask(PortInfoRecord.TYPE)
              .with(PortInfoRecord.LID, example.lid("leaf"));
      assertThat(ports.column(PortInfoRecord.PORT)).containsExactly(0, 1, 2, 3, 4);
      assertThat(ports.column(PortInfoRecord.TYPE.embedded(PortInfo.ARRIVAL_PORT))).containsOnly(2);
      assertThat(ports.column(PortInfoRecord.TYPE.embedded(PortInfo.WIDTH_ACTIVE)).subList(1, 4))
          .as("4x, 4x, 1x")
          .containsExactly(2, 2, 1);
      assertThat(example.lab().get(Lab.route(1), Attribute.PORT_INFO, 3).get(PortInfo.ARRIVAL_PORT))
          .as("asked from node1")
          .isOne();
    }
  }

  private void assertShowsWrite(
      Attribute attribute, int modifier, EmbeddedAttribute part, Question question) {
    byte[] before = part.in(question.only()).toByteArray();
    Struct written = new Struct(Smp.DATA_BYTES);
    written.fill(0x01);
    Struct held = sa.lab().set(Lab.route(1), attribute, modifier, written).smpData();
    assertThat(part.in(question.only()).toByteArray())
        .isNotEqualTo(before)
        .isEqualTo(held.slice(0, part.bytes()).toByteArray());
  }
}
