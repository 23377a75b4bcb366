package dev.weft.management.congestion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cc.CongestionControlTable;
import dev.weft.management.opensm.OpenSmConf;
import dev.weft.simulator.Lab;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Tree;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The settings of congestion control, from a fabric file and from an opensm.conf. */
class CongestionSettingsTest {
  private final List<String> warnings = new ArrayList<>();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "maybe | true or false",
        "{treshold: 3} | threshold",
        "{threshold: 16} | from 0 to 15",
        "{sls: []} | at least one SL",
        "{sls: [1, 1]} | only once",
        "{sls: [0, 1, 2], ccti_min: [1, 2]} | there are 2 for 3 SLs",
        "{ccti_min: 128} | ccti_min is 128, but the table's last index is 127",
        "{sls: [0, 1], ccti_min: [1, 2], table: \"0:0,0:1\"} | is 2, but the table's last index is 1",
        "{victim_mask: 12} | after 0x",
        "{table: \"0:0,4:1\"} | entry 1 of the table",
        "{table: \"0:16384\"} | entry 0 of the table",
        "{table: \"0:0,,0:1\"} | entry 1 of the table"
      })
  void badInputIsNamed(String value, String cause) {
    assertThatThrownBy(() -> read(value))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }

  @Property(seed = "1", tries = 50)
  void aTableReachesTheWireAsItIsWritten(
      @ForAll @Size(min = 1, max = 128) List<@IntRange(max = 0xFFFF) Integer> entries) {
    List<Struct> blocks =
        read(entries.stream()
                .map(entry -> (entry >> 14) + ":" + (entry & 0x3FFF))
                .collect(Collectors.joining(",", "{table: '", "'}")))
            .tableBlocks(2);
    assertThat(blocks)
        .hasSize((entries.size() + 63) / 64)
        .allMatch(block -> block.get(CongestionControlTable.LIMIT) == entries.size() - 1);
    for (int i = 0; i < entries.size(); i++) {
      assertThat((int) ByteBuffer.wrap(blocks.get(i / 64).toByteArray()).getChar(4 + 2 * (i % 64)))
          .isEqualTo(entries.get(i));
    }
  }

  @Test
  void anOpenSmConfGivesOnlyWhatItsControlMapsName() {
    CongestionControl settings =
        imported(
            """
    cc_sw_cong_setting_control_map 0x5
    cc_sw_cong_setting_victim_mask 1FE
    cc_sw_cong_setting_threshold 0x0A
    cc_sw_cong_setting_packet_size 010
    cc_sw_cong_setting_marking_rate 7
    cc_ca_cong_setting_port_control 0x0001
    cc_ca_cong_setting_control_map 0x0005
    cc_ca_cong_setting_ccti_timer 0 150
    cc_ca_cong_setting_ccti_timer 1 99
    cc_ca_cong_setting_ccti_timer 2 200
    cc_ca_cong_setting_ccti_increase 2 3
    cc_cct 0:0,1:0x10
    """);
    assertThat(settings)
        .isEqualTo(
            read(
                "{victim_mask: 0x1fe, threshold: 10, packet_size: 8, marking_rate: 0, per: sl, sls: [0, 2], ccti_timer: [150, 200], ccti_increase: [0, 3], trigger_threshold: 0, table: '0:0,1:16'}"));
    assertThat(warnings).isEmpty();
  }

  @Test
  void whatHasNoEffectIsNamed() {
    assertThat(imported("cc_sw_cong_setting_credit_starvation_threshold 3\ncc_cct (null)"))
        .isEqualTo(CongestionControl.OFF);
    assertThat(warnings)
        .hasSize(2)
        .anyMatch(text -> text.contains("credit starvation"))
        .anyMatch(text -> text.contains("slows nothing down"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"150", "16 150", "0 65536"})
  void aBadLineForAnSlIsRefused(String value) {
    assertThatThrownBy(() -> imported("cc_ca_cong_setting_ccti_timer " + value))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("cc_ca_cong_setting_ccti_timer");
  }

  @Test
  void anOpenSmConfsMinimumMustBeInItsTable() {
    String options =
        "cc_ca_cong_setting_control_map 1\ncc_cct 0:0,0:1\ncc_ca_cong_setting_ccti_min 0 ";
    assertThat(imported(options + 1).reactions().get(0).minimum()).isEqualTo(1);
    assertThatThrownBy(() -> imported(options + 2))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("ccti_min is 2, but the table's last index is 1");
  }

  private CongestionControl imported(String options) {
    OpenSmConf conf =
        OpenSmConf.parse(
            "congestion_control TRUE\n" + options, Location.of("opensm.conf"), warnings::add);
    Tree section = OpenSmCongestion.read(conf, warnings::add).orElseThrow().value();
    conf.warnOfTheRest();
    return CongestionSection.KEY.type().read(section);
  }

  private static CongestionControl read(String value) {
    return Lab.settings("congestion_control: " + value).congestionControl().orElseThrow();
  }
}
