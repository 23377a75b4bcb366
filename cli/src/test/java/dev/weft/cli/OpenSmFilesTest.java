package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.management.qos.Qos;
import dev.weft.management.sm.SmKeys;
import dev.weft.management.sm.SmSettings;
import dev.weft.session.spec.FabricSpec;
import dev.weft.session.spec.Overrides;
import dev.weft.session.spec.SpecReader;
import dev.weft.simulator.PlacedSm;
import dev.weft.topology.input.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How an opensm.conf and the files beside it become a fabric's sections. */
class OpenSmFilesTest {
  private static final String CABLING =
      "switches: {s: {ports: 4}}\nhosts: {a: {guid: 0x100}, b: {guid: 0x200}}\nlinks: ['a,b -- s:[1-2]']\n";
  private static final String KEY = "5ec2e7ab";
  private static final String POLICY =
      "qos-ulps\ndefault : 1\nsrp, target-port-guid 0x201 : 3\nend-qos-ulps\n";

  private final List<String> warnings = new ArrayList<>();
  @TempDir private Path folder;

  @Test
  void theManagerHasItsSettings() throws IOException {
    FabricSpec spec =
        read(
            "sm: opensm.conf",
            "guid 0x201~sm_priority 1~sm_priority 010 # octal~routing_engine 'updn,minhop'~lmc 2~subnet_prefix 0xfec0000000000001~"
                + "sweep_interval 30~max_wire_smps 0~m_key 0x"
                + KEY
                + "~m_key_protection_level 2~m_key_lease_period 5~sm_key 77~sa_key 77");
    SmSettings sm = spec.managers().get(0).settings();

    assertThat(spec.topology().name(spec.managers().get(0).port())).startsWith("b");
    assertThat(
            List.<Object>of(
                sm.priority(),
                sm.routing().name(),
                sm.lmc().getAsInt(),
                sm.subnetPrefix().getAsLong(),
                sm.sweepInterval().toSeconds(),
                sm.limits().window()))
        .containsExactly(8, "updn", 2, 0xfec0000000000001L, 30L, 256);
    assertThat(sm.keys()).isEqualTo(new SmKeys(0x5ec2e7abL, 2, 31, List.of(), 77, 0));
    assertThat(warnings).isEmpty();
  }

  @Test
  void defaultsAndLoggingAreSilentAndUnlockNoFabric() throws IOException {
    FabricSpec spec =
        read(
            "sm: opensm.conf",
            "m_key 0x0000000000000000~m_key_lease_period 60~routing_engine (null)~packet_life_time 18~log_flags 0xff~qos FALSE~qos_high_limit -1~"
                + "force_log_flush TRUE~cc_key 0x7~sharp_enabled 0~dump_ar TRUE~partition_config_file /etc/opensm/partitions.conf");

    assertThat(spec.managers().get(0).settings().takeover().stated()).isEmpty();
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      allow_both_pkeys TRUE           | conf:2: allow_both_pkeys is not applied
      cc_key_enable 2                 | upstream OpenSM: cc_key_enable
      sweep_on_trap FALSE             | sweep_on_trap is not applied
      root_guid_file /r/log           | root_guid_file is not applied
      sweep_interval 0                | sweep_interval is not applied
      routing_engine dfsssp,minhop    | no engine 'dfsssp'
      routing_engine ar_updn~shield_mode 0 | shield_mode is not applied
      routing_engine ar_updn~ar_transport_mask 0xa | upstream OpenSM: ar_transport_mask
      guid 0x999                      | guid is not applied
      sa_key 0x5ec2e7ab               | sa_key is not applied
      qos true                        | only TRUE turns it on
      qos_sl2vl 0,1~max_op_vls 2      | without 'qos TRUE': qos_sl2vl, max_op_vls
      key_mgr_seed 0x5ec2e7ab~ar_mode 3 | upstream OpenSM: key_mgr_seed, ar_mode
      m_key=0x5ec2e7ab                | conf:2: as in OpenSM, this line is skipped
      m_key0x5ec2e7ab 1               | unknown to upstream
      partition_config_file gone.conf | 'gone.conf' is not read
      """)
  void whatIsNotAppliedIsNamedButNoKey(String lines, String cause) throws IOException {
    read("sm: opensm.conf", "lmc 0~" + lines);
    assertThat(warnings).singleElement().asString().contains(cause).doesNotContain(KEY);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      sm: opensm.conf | m_key 5ec2e7ab    | conf:1: m_key must be a number
      sm: opensm.conf | lmc 0x5ec2e7ab    | conf:1: lmc must be a number from 0 to 7
      sm: opensm.conf | switches: {}      | this is not an opensm.conf
      sm: a           | lmc 0             | {host: NAME}
      sm: other.conf  | lmc 0             | there is no file
      """)
  void badInputIsRefused(String section, String lines, String cause) {
    assertThatThrownBy(() -> read(section, lines))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining(KEY);
  }

  @Test
  void theFileOutranksItsConfAndTheFlagOutranksTheFile() throws IOException {
    Files.writeString(folder.resolve("partitions.conf"), "red=0x10 : ALL=full;");
    FabricSpec own =
        read(
            "sm: [{opensm_conf: opensm.conf, lmc: 1, priority: 2}, {host: b, priority: 1}]\npartitions: [{name: own, pkey: 5}]",
            "lmc 3~sm_priority 9~sweep_interval 7");
    FabricSpec flagged =
        new SpecReader(
                Optional.empty(),
                Optional.empty(),
                Overrides.NONE,
                Optional.of(folder.resolve("opensm.conf")),
                warnings::add)
            .read(folder.resolve("site.yaml"));

    assertThat(own.managers())
        .map(OpenSmFilesTest::summary)
        .containsExactly("2 1 7 own", "1 0 10 own");
    assertThat(flagged.managers())
        .map(OpenSmFilesTest::summary)
        .containsExactly("9 3 7 red", "1 3 7 red");
    assertThat(warnings)
        .satisfiesExactly(
            first -> assertThat(first).contains("not applied"),
            second -> assertThat(second).contains("set aside"));
  }

  @Test
  void anExportCarriesAllThreeFilesAndOverwritesNone() throws IOException {
    Files.writeString(folder.resolve("partitions.conf"), "red=0x10, sl=2 : ALL=full;");
    Files.writeString(folder.resolve("qos-policy.conf"), POLICY);
    FabricSpec spec =
        read(
            "sm: opensm.conf",
            "qos TRUE~sm_priority 4~qos_policy_file /etc/opensm/qos-policy.conf");
    String site = folder.resolve("site.yaml").toString();

    FabricSpec again =
        new SpecReader(warnings::add)
            .parse(Weft.run("export", site, "--to", "yaml").out(), "export");
    assertThat(summary(again.managers().get(0))).isEqualTo("4 0 10 red");
    Optional<Qos> qos = again.managers().get(0).settings().policy().qos();
    assertThat(qos).isEqualTo(spec.managers().get(0).settings().policy().qos());
    assertThat(qos.flatMap(Qos::policy)).isPresent();
    assertThat(Weft.run("export", site, "--to", "yaml", "--anonymize").out())
        .contains("qos:")
        .doesNotContain("policy", "0x201");
    for (String name : List.of("opensm.conf", "partitions.conf", "qos-policy.conf")) {
      assertThat(
              Weft.run("export", site, "--to", "yaml", "-o", folder.resolve(name).toString()).err())
          .contains("would be overwritten");
    }
  }

  @Test
  void aPolicyFileThatIsBlankOrAbsentLeavesOpenSmsDefaults() throws IOException {
    Files.writeString(folder.resolve("blank.conf"), "\n \n");
    Optional<Qos> expected =
        read("qos: {qos: true}", "").managers().get(0).settings().policy().qos();
    for (String name : List.of("blank.conf", "absent.conf")) {
      assertThat(
              read("qos: {qos_policy_file: " + name + "}", "")
                  .managers()
                  .get(0)
                  .settings()
                  .policy()
                  .qos())
          .isEqualTo(expected);
    }
    assertThat(warnings).singleElement().asString().contains("'absent.conf' is not read");
  }

  @Test
  void hardwareHasTheFlagsKeysBesideAPlanThatHasNoSections() throws IOException {
    Path conf = Files.writeString(folder.resolve("opensm.conf"), "m_key 0x" + KEY);
    SpecReader reader =
        new SpecReader(
            Optional.empty(), Optional.empty(), Overrides.NONE, Optional.of(conf), warnings::add);

    assertThat(
            reader
                .forHardware(Map.of(), Optional.empty())
                .managers()
                .get(0)
                .settings()
                .keys()
                .mKey())
        .isEqualTo(0x5ec2e7abL);
  }

  @Test
  void stockOpenSmsTemplateIsSilent() throws IOException {
    Path site = Files.writeString(folder.resolve("plain.yaml"), CABLING);
    try (ServedFabric fabric = new ServedFabric(site, folder, "--no-sm")) {
      fabric.tool("opensm", "-c", folder.resolve("template.conf")).run().outOrFail();
    }
    read("sm: template.conf", "");
    assertThat(warnings).isEmpty();
  }

  private static String summary(PlacedSm manager) {
    SmSettings sm = manager.settings();
    return sm.priority()
        + " "
        + sm.lmc().orElse(0)
        + " "
        + sm.sweepInterval().toSeconds()
        + " "
        + sm.policy().partitions().definitions().get(0).name();
  }

  private FabricSpec read(String sections, String conf) throws IOException {
    Files.writeString(folder.resolve("opensm.conf"), conf.replace('~', '\n'));
    return new SpecReader(warnings::add)
        .read(Files.writeString(folder.resolve("site.yaml"), CABLING + sections));
  }
}
