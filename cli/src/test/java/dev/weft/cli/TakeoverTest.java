package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** weft takes a working fabric over from stock OpenSM and hands it back, and no host can tell. */
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TakeoverTest {
  private static final String FULL = "Default=0x7fff, ipoib, mtu=5, rate=16 : ALL=full;\n";
  private static final String LIMITED = "Default=0x7fff, ipoib : ALL, SELF=full, 0x401=full;\n";
  private static final String TENANT =
      "red=0x10, ipoib, mtu=5, rate=7, TClass=8%s : 0x311=full, 0x321, 0x401=full%s;\n"
          + "blue=0x20, indx0 : 0x321=full;\n";
  private static final String QOS =
      """
      qos TRUE
      qos_sl2vl 0,1,2,3,0,1,2,3,0,1,2,3,0,1,2,15
      qos_ca_vlarb_low 0:8,1:16,2:32,3:64
      qos_swe_vlarb_low 0:1,1:2,2:3,3:4
      max_op_vls 3
      """;
  private static final String KEY = "0x5ec2e7";

  /** OpenSM's files, and why weft must refuse to go ahead without one of its own, if it must. */
  private enum Site {
    FULL_DEFAULT(FULL, "", "0x7fff", ""),
    LIMITED_DEFAULT(LIMITED, "", "0x7fff", ""),
    TENANTS(
        FULL
            + TENANT.formatted(", Q_Key=0x1234", ", 0x101")
            + "green=0x100 :\n mgid=ff12::99,Q_Key=7\n ALL=full;",
        "",
        "0x10",
        ""),
    HIDDEN_TENANTS(
        LIMITED + TENANT.formatted("", ""),
        "",
        "0x10",
        "may read the Q_Key of its broadcast group"),
    QUALITY_OF_SERVICE(FULL + TENANT.formatted(", sl=2", ", 0x101"), QOS, "0x10", ""),
    PREFIX_AND_LMC(FULL, "subnet_prefix 0xfec0000000000042\nlmc 2", "0x7fff", ""),
    M_KEYS(FULL, "m_key " + KEY + "\nm_key_protection_level 1", "0x7fff", "an M_Key");

    final String partitions;
    final String settings;
    final String pkey;
    final String refusal;

    Site(String partitions, String settings, String pkey, String refusal) {
      this.partitions = partitions;
      this.settings = settings;
      this.pkey = pkey;
      this.refusal = refusal;
    }
  }

  @TempDir private Path folder;

  @ParameterizedTest
  @EnumSource
  void nothingChangesForHostsOrNothingIsWritten(Site kind) throws IOException {
    try (OpenSmSite site = start(kind)) {
      List<String> view = site.hostView();
      if (kind.refusal.isEmpty()) {
        takeOverAndHandBack(site, view);
      } else {
        assertRefused(site, kind.refusal, "serve");
      }

      Path export = export(site, kind == Site.M_KEYS);
      if (kind == Site.HIDDEN_TENANTS) {
        assertRefused(site, kind.refusal, "serve", export);
        Files.writeString(
            export,
            Files.readString(export).replaceFirst("pkey: 0x0010(, |\n *)", "$0q_key: 0xb1b$1"));
      }
      takeOverAndHandBack(site, view, export);

      site.openSm.terminate();
      JsonNode plan = site.dryRun(export);
      site.takeSets();
      site.weft("run", "--hardware", "--apply", export).run().outOrFail();
      assertThat(site.takeSets())
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(OpenSmSite.setsListed(plan));
      site.fabric.play("expect: {interface: \"h[1-2],array\", up: true}");
    }
  }

  @Test
  void aStandbyTakesOverFromADeadMasterAndRestartsAsItWas() throws IOException {
    Path often = Files.writeString(folder.resolve("sm.yaml"), "sm: {sweep_interval: 200ms}");
    Site kind = Site.QUALITY_OF_SERVICE;
    try (OpenSmSite site =
        new OpenSmSite(folder, kind.partitions, QOS + "sm_priority 5", kind.pkey)) {
      List<String> view = site.hostView();
      try (Daemon weft = site.weft("serve", "--hardware", "--apply", often).start()) {
        weft.await("standing by");
        site.openSm.terminate();
        weft.await("subnet up\n");
        site.awaitMaster("ours");
        assertThat(site.hostView()).containsExactlyElementsOf(view);
      }
      site.fabric.play("power_off: h2\npower_on: h2");
      try (Daemon weft = site.weft("serve", "--hardware", "--apply", often).start()) {
        weft.await("subnet up\n");
        site.awaitMaster("ours");
        assertThat(site.hostView()).containsExactlyElementsOf(view);
      }
    }
  }

  @Test
  void aStandbyOnOpenSmsOwnPortServesTheKeysAsTheyWereLast() throws IOException {
    Path often = Files.writeString(folder.resolve("sm.yaml"), "sm: {sweep_interval: 200ms}");
    try (OpenSmSite site =
            new OpenSmSite(folder, FULL + "red=0x10 : 0x311=full, 0x401=full;", "", "0x7fff");
        Daemon weft = site.fabric.weft("serve", "--hardware", "--apply", often).start()) {
      weft.await("standing by");
      Files.writeString(folder.resolve("partitions.conf"), FULL);
      Command.of("sh", "-c", "kill -HUP " + site.openSm.pid()).run().outOrFail();
      site.fabric.play(
          "within: 30s, expect: {record: PathRecord, from: h1, where: {SLID: h1, DLID: array}, fields: {P_Key: 0xffff}}");
      List<String> view = site.hostView();

      site.openSm.terminate();
      weft.await("subnet up\n");
      site.awaitMaster("theirs");

      assertThat(site.hostView()).containsExactlyElementsOf(view);
    }
  }

  @Test
  void groupsThatNoSaCanTellOfMustBeStated() throws IOException {
    try (OpenSmSite site = start(Site.TENANTS)) {
      List<String> view = site.hostView();
      site.openSm.terminate();
      Path blind = export(site, false);

      assertRefused(site, "no SA answers", "serve");
      assertRefused(site, "0x0010", "serve", blind);

      Path conf = Files.writeString(folder.resolve("conf.yaml"), "partitions: partitions.conf");
      try (Daemon weft = site.weft("serve", "--hardware", "--apply", conf).start()) {
        weft.await("subnet up\n");
        site.awaitMaster("ours");
        assertThat(withoutMlids(site.hostView())).containsExactlyElementsOf(withoutMlids(view));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"250ms", "5s", "1min"})
  void aMasterThatAnswersLateIsNotWrittenOver(String delay) throws IOException {
    try (OpenSmSite site = start(Site.FULL_DEFAULT)) {
      site.fabric.play("mad_delay: {port: theirs, attribute: SMInfo, by: " + delay + "}");

      Command.Result result = site.weft("run", "--hardware", "--apply").run();

      assertThat(result.err()).contains("nothing was changed", "the subnet manager on \"theirs");
      assertThat(result.status()).isEqualTo(3);
      assertThat(site.takeSets()).isEmpty();
    }
  }

  @Test
  void whatTheFileStatesChangesAndTheDryRunSaysSo() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("new.yaml"),
            "sm: {routing: updn, subnet_prefix: 0xfec0000000000001}\n"
                + "partitions: [{pkey: 0x7fff, full: all, ipoib: true, mtu: 2048}]");
    try (OpenSmSite site = start(Site.TENANTS)) {
      JsonNode plan = site.dryRun(file);

      assertThat(plan.get("fields").findValuesAsText("field")).contains("GidPrefix", "P_Key");
      assertThat(plan.get("sa"))
          .extracting(JsonNode::asText)
          .containsExactlyInAnyOrder(
              "group ff12:401b:ffff:0000:0000:0000:ffff:ffff: MTU from 4096 to 2048",
              "group ff12:401b:8010:0000:0000:0000:ffff:ffff ends",
              "group ff12:0000:0000:0000:0000:0000:0000:0099 ends");
    }
  }

  private OpenSmSite start(Site kind) throws IOException {
    return new OpenSmSite(folder, kind.partitions, kind.settings, kind.pkey);
  }

  private Path export(OpenSmSite site, boolean hasKey) throws IOException {
    Path export = folder.resolve("export.yaml");
    List<Object> words =
        new ArrayList<>(List.of("export", "--hardware", "--to", "yaml", "-o", export));
    if (hasKey) {
      words.add(Files.writeString(folder.resolve("key.yaml"), "sm: {m_key: " + KEY + "}"));
    }
    site.weft(words.toArray()).run().outOrFail();
    return hasKey
        ? Files.writeString(
            folder.resolve("keyed.yaml"), "import: export.yaml\nsm: {m_key: " + KEY + "}")
        : export;
  }

  private static void takeOverAndHandBack(OpenSmSite site, List<String> view, Object... file)
      throws IOException {
    JsonNode plan = site.dryRun(file);
    assertThat(plan.get("refusals")).isEmpty();
    assertThat(plan.get("tables")).isEmpty();
    List<List<Integer>> routes = site.routes();
    site.takeSets();
    Object[] words =
        Stream.concat(Stream.of("serve", "--hardware", "--apply"), Stream.of(file)).toArray();
    site.underLoad(
        () -> {
          try (Daemon weft = site.weft(words).start()) {
            weft.await("subnet up\n");
            assertAsListed(site.takeSets(), plan);
            site.awaitMaster("ours");
            assertThat(site.hostView()).containsExactlyElementsOf(view);
            assertThat(site.routes()).isEqualTo(routes);

            site.fabric.play(
                "power_off: h2\nwithin: 30s, expect: {port: \"leaf2:2\", state: down}\npower_on: h2");
            site.awaitMaster("ours");
            assertThat(site.hostView()).as("after a reboot").containsExactlyElementsOf(view);
            assertThat(weft.terminate()).isZero();
          }
          site.awaitMaster("theirs");
        });
    assertThat(site.hostView()).as("handed back").containsExactlyElementsOf(view);
  }

  /** Beyond the sweep's Sets there is one for each port that registers again, and multicast's. */
  private static void assertAsListed(List<String> sent, JsonNode plan) {
    List<String> others = new ArrayList<>(sent);
    for (String listed : OpenSmSite.setsListed(plan)) {
      assertThat(others.remove(listed)).as("%s is sent", listed).isTrue();
    }
    others.removeIf(
        set -> set.contains(" MulticastForwardingTable ") || set.contains(" SwitchInfo "));
    assertThat(others)
        .hasSize(plan.get("reregister").size())
        .allMatch(set -> set.contains(" PortInfo "));
  }

  private static void assertRefused(OpenSmSite site, String cause, String command, Object... file)
      throws IOException {
    assertThat(site.dryRun(file).get("refusals").toString()).contains(cause);
    site.takeSets();

    Command.Result result =
        site.weft(
                Stream.concat(Stream.of(command, "--hardware", "--apply"), Stream.of(file))
                    .toArray())
            .run();

    assertThat(result.err()).contains("nothing was changed", cause).doesNotContain(KEY);
    assertThat(result.status()).isEqualTo(3);
    assertThat(site.takeSets()).isEmpty();
  }

  /** Only a running SA can tell which group had which. */
  private static List<String> withoutMlids(List<String> view) {
    return view.stream().map(line -> line.replaceAll("(?i)mlid\\.+\\w+", "")).toList();
  }
}
