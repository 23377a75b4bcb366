package dev.weft.management.qos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.topology.input.InputException;
import dev.weft.topology.yaml.YamlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QosSectionTest {
  private final List<String> warnings = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{sl2vl: [0, 1, drop], vlarb_low: ['0:64', '1:192']}",
        "{sl2vl: [0, 1, DROP, 0], vlarb_low: [0:64, 1:192]}",
        "{sl2vl: ' 0, 1 ,15,', vlarb_low: [0: 64, 1: 192]}",
        "{sl2vl: 0 1 15, vlarb_low: '0: 64; 1 : 192', ca_sl2vl: (null), ca_high_limit: -1, max_vls: 0}",
        "{sl2vl: '0,1,0xf', vlarb_low: {0: 64, 1: 0xc0}, vlarb_high: }",
        "qos_sl2vl: 0,1,15,0,0,0,0,0,0,0,0,0,0,0,0,0\nqos_vlarb_low: 0:64,1:192\nqos_vlarb_high:\nqos_high_limit: 0\nqos_max_vls: 15"
      })
  void everySpellingMeansTheSame(String section) {
    LaneSettings qos = read(section);

    assertThat(qos.laneMap()).containsExactly(0, 1, 15, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    assertThat(qos)
        .isEqualTo(new LaneSettings(qos.laneMap(), List.of(), turns(0, 64, 1, 192), 0, 15));
    assertThat(warnings).isEmpty();
  }

  @Test
  void byDefaultLevelsRotateOverTheLanesAndThoseThatAreNotHighShareEqually() {
    LaneSettings qos = read("{max_vls: 4, vlarb_high: '2:8,1:0'}");

    assertThat(qos.laneMap()).startsWith(0, 1, 2, 3, 0, 1).endsWith(3);
    assertThat(qos.low()).isEqualTo(turns(0, 64, 1, 64, 3, 64));
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "2, 2", "4, 3", "8, 4", "15, 5"})
  void laneCountsHaveTheirCodes(int lanes, int code) {
    Struct info = new Struct(Smp.DATA_BYTES).set(PortInfo.OPERATIONAL_VLS, code);

    assertThat(read("max_vls: " + lanes).maxLanesCode()).isEqualTo(code);
    assertThat(PortTables.Room.of(info).lanes()).isEqualTo(lanes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      sl2vl: []                                     | give from 1 to 16 lanes
      sl2vl: 0,,1                                   | but found nothing
      swe_vlarb_low: [64, 192]                      | expected VL:WEIGHT, such as 1:64, but found '64'
      {high_limit: 1, qos_high_limit: 2}            | 'high_limit' is already given
      vlarb_lo: '0:1'                               | did you mean 'vlarb_low'?
      """)
  void aFaultIsNamedWithItsLine(String section, String cause) {
    assertThatThrownBy(() -> read("\n" + section))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("test:2: ")
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      vlarb_low: '0:64,1:192'                       | packets of SL 2, 3, 4, 5 and 8 more will never be sent
      {sl2vl: [0, 0, 1], vlarb_low: '0:1,1:0'}      | packets of SL 2 will never be sent
      sl2vl: [drop]                                 | SL 0 is dropped
      {sl2vl: [0, 2], max_vls: 2}                   | at most 2 lanes, so VL 2 is folded onto VL 0
      {vlarb_high: '5:1', max_op_vls: 3}            | at most 4 lanes, so VL 5 is folded onto VL 1
      sl2vl: 0,1,2,3,4,5,6,7,0,1,2,3,4,5,6,7,0      | only the first 16 lanes count
      sl2vl: 0,17                                   | VL 17 is not possible, and is taken for 1
      vlarb_high: '15:1'                            | VL 15 is not possible, and is taken for 0
      vlarb_high: '0:260'                           | 260 is not possible, and is taken for 4
      vlarb_high: '0:064'                           | OpenSM would read as octal
      high_limit: 256                               | taken for 0
      max_vls: 3                                    | taken for 4
      """)
  void whatOpenSmAcceptsLoadsWithAWarning(String section, String cause) {
    read("\n" + section);
    assertThat(warnings).singleElement().asString().startsWith("test:2: ").contains(cause);
  }

  @Test
  void aTableHoldsAtMost64Entries() {
    assertThat(read("vlarb_high: " + "0:1,".repeat(65)).high()).hasSize(64);
    assertThat(warnings).singleElement().asString().contains("first 64 entries");
  }

  @Test
  void aTableThatIsTooLongKeepsItsShares() {
    LaneSettings qos = read("{sl2vl: [0, 1], vlarb_low: '" + "0:200,".repeat(3) + "1:200'}");

    assertThat(PortTables.fit(qos, new PortTables.Room(8, 2, 2)))
        .isEqualTo(
            new PortTables(
                0x0100_0000_0000_0000L, List.of(), turns(0, 255, 1, 85), Optional.empty()));
  }

  @Test
  void aHighLaneWithoutRoomBecomesALowOneAndThatIsSaid() {
    PortTables tables =
        PortTables.fit(
            read("{sl2vl: [0, 1, 2], vlarb_high: '1:8,2:9'}"), new PortTables.Room(4, 1, 4));

    assertThat(tables.high()).isEqualTo(turns(1, 8));
    assertThat(tables.low()).isEqualTo(turns(0, 64, 2, 9));
    assertThat(tables.shortfall().orElseThrow()).startsWith("VL 2 has low priority");
  }

  @Property(seed = "1", tries = 300)
  void fittedTablesFitAndStarveNoLaneUnlessTheySaySo(
      @ForAll @Size(16) List<@IntRange(max = 14) Integer> map,
      @ForAll @Size(max = 40) List<@IntRange(max = 14) Integer> highLanes,
      @ForAll @IntRange(max = 4) int power,
      @ForAll @IntRange(max = 9) int highRoom,
      @ForAll @IntRange(min = 1, max = 16) int lowRoom) {
    LaneSettings qos =
        read(
            "{sl2vl: %s, vlarb_high: %s}"
                .formatted(map, highLanes.stream().map(lane -> lane + ":" + lane * 17).toList()));
    int lanes = Math.min(15, 1 << power);

    PortTables tables = PortTables.fit(qos, new PortTables.Room(lanes, highRoom, lowRoom));

    List<ArbitrationEntry> all =
        Stream.concat(tables.high().stream(), tables.low().stream()).toList();
    assertThat(tables.high()).hasSizeLessThanOrEqualTo(highRoom);
    assertThat(tables.low()).hasSizeLessThanOrEqualTo(lowRoom);
    assertThat(all).allMatch(turn -> turn.lane() < lanes && turn.weight() <= 255);
    if (lowRoom >= lanes || tables.shortfall().isEmpty()) {
      assertThat(map).allMatch(lane -> ArbitrationEntry.serves(all, lane % lanes));
    }
  }

  private LaneSettings read(String section) {
    return QosSection.read(
            Map.of(QosSection.NAME, YamlParser.parse(section, "test")), warnings::add)
        .orElseThrow()
        .at(PortKind.CA);
  }

  private static List<ArbitrationEntry> turns(int... lanesAndWeights) {
    return IntStream.range(0, lanesAndWeights.length / 2)
        .mapToObj(i -> new ArbitrationEntry(lanesAndWeights[2 * i], lanesAndWeights[2 * i + 1]))
        .toList();
  }
}
