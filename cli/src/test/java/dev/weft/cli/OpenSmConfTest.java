package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Daemon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Stock OpenSM and weft each bring up a fabric from the same three files, and hosts see the same.
 */
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OpenSmConfTest {
  private static final String FABRIC =
      """
      switches:
        leaf[1-2]: {ports: 8}
      hosts:
        head: {guid: 0x100}
        h1: {guid: 0x310}
        h2: {guid: 0x320}
        array: {guid: 0x400}
      links:
        - head,h1 -- leaf1:[1-2]
        - h2,array -- leaf2:[1-2]
        - leaf1:8 -- leaf2:8
      """;
  private static final String OPTIONS =
      """
      subnet_prefix 0xfec0000000000042
      qos TRUE
      max_op_vls 3
      qos_max_vls 2
      qos_sl2vl 0,1,2,3,0,1,2,3,0,1,2,3,0,1,2,15
      qos_ca_vlarb_low 0:8,1:020,2:32,3:64
      qos_swe_vlarb_low 0:1,1:2,2:3,3:4
      qos_swe_high_limit 6
      """;
  private static final String PARTITIONS =
      """
      Default=0x7fff, ipoib, mtu=5 : ALL=full;
      red=0x10, ipoib, sl=2, rate=7 : 0x311=full, 0x321, 0x401=full, SELF=full;
      blue=0x20, indx0 : 0x321=full, 0x401=full;
      """;
  private static final String POLICY =
      """
      qos-ulps
          default : 1
          sdp, port-num 30000-30010 : 8
          rds : 9
          iser : 10
          ipoib, pkey 0x8010 : 11
          any, service-id 0xf000000000000001 : 15
          any, source-target-port-guid 0x311,0x321 : 12
          srp, target-port-guid 0x401 : 13
      end-qos-ulps
      port-groups
          port-group
              name: Storage
              use: by its description, which has a space
              port-name: "array mlx5_0/P1"
              port-name: h1 mlx5_0/P1
          end-port-group
          port-group
              name: Blue
              partition: blue
          end-port-group
          port-group
              name: Infrastructure
              node-type: SWITCH, self
          end-port-group
      end-port-groups
      qos-levels
          qos-level
              name: Bulk
              sl: 3
              mtu-limit: 3
              rate-limit: 7
              packet-life: 014
          end-qos-level
          qos-level
              name: Tenant
              sl: 4
              pkey: 0x10-0x20
          end-qos-level
          qos-level
              name: Quiet
              sl: 5
              packet-life: 20
          end-qos-level
      end-qos-levels
      qos-match-rules
          qos-match-rule
              qos-class: 7-9,
                         11
              qos-level-name: tenant
          end-qos-match-rule
          qos-match-rule
              source: Storage
              destination: Blue
              qos-level-name: Bulk
          end-qos-match-rule
          qos-match-rule
              source: Infrastructure
              pkey: 0x7fff
              qos-level-name: Quiet
          end-qos-match-rule
      end-qos-match-rules
      """;
  private static final List<String> QUERIES =
      List.of(
          "MCMR",
          "PR --reversible 1",
          "PR --pkey 0xffff",
          "PR --pkey 0x8010",
          "PR --qos_class 8",
          "PR --qos_class 11 --pkey 0xffff",
          "PR --qos_class 10",
          "PR --sl 3",
          "PR --service_id 0x17535",
          "PR --service_id 0x10648ca",
          "PR --service_id 0x1060cbc",
          "PR --service_id 0xf000000000000001");
  private static final Pattern SHOWN =
      Pattern.compile("\\s*(?i:[sd]gid|pkey|sl|mtu|rate|pkt_life|mgid|qkey|tclass)\\.+\\S+");

  @TempDir private Path folder;

  @Test
  void bothGiveTheSamePKeysGroupsPathsAndQosTables() throws IOException {
    Path site = Files.writeString(folder.resolve("site.yaml"), FABRIC);
    Path conf =
        Files.writeString(
            folder.resolve("opensm.conf"),
            OPTIONS
                + "partition_config_file "
                + Files.writeString(folder.resolve("p.conf"), PARTITIONS)
                + "\nqos_policy_file "
                + Files.writeString(folder.resolve("q.conf"), POLICY)
                + "\n");
    List<String> theirs;
    try (ServedFabric fabric =
            new ServedFabric(site, Files.createDirectory(folder.resolve("a")), "--no-sm");
        Daemon openSm = fabric.openSm("-F", conf)) {
      theirs = view(fabric);
      openSm.terminate();
    }
    try (ServedFabric fabric =
        new ServedFabric(
            site, Files.createDirectory(folder.resolve("b")), "--opensm-conf", conf.toString())) {
      assertThat(view(fabric)).containsExactlyElementsOf(theirs);
    }
    for (int level : List.of(1, 3, 4, 5, 8, 9, 10, 11, 12, 13)) {
      assertThat(theirs)
          .as("paths on SL %d", level)
          .anyMatch(line -> line.startsWith("PR") && line.contains("sl=0x%X,".formatted(level)));
    }
  }

  @Test
  void aTakeoverWithOpenSmsOwnFilesChangesNothingForHosts() throws IOException {
    Path policy =
        Files.writeString(
            folder.resolve("q.conf"),
            "qos-ulps\ndefault : 1\nsrp, target-port-guid 0x401 : 3\nend-qos-ulps\n");
    String settings = "qos TRUE\nrouting_engine updn\nm_key 0x5ec2e7\nqos_policy_file " + policy;
    try (OpenSmSite site = new OpenSmSite(folder, PARTITIONS, settings, "0x7fff")) {
      List<String> view = site.hostView();
      Path conf = folder.resolve("opensm.conf");
      assertThat(site.dryRun("--opensm-conf", conf).get("refusals")).isEmpty();

      try (Daemon weft =
          site.weft("serve", "--hardware", "--apply", "--opensm-conf", conf).start()) {
        weft.await("subnet up\n");
        site.awaitMaster("ours");
        assertThat(site.hostView()).containsExactlyElementsOf(view);
      }
    }
  }

  private static List<String> view(ServedFabric fabric) {
    fabric.play("within: 60s, expect: {record: NodeRecord, from: h1}");
    List<String> view = new ArrayList<>();
    for (String host : List.of("head", "h1", "h2", "array")) {
      for (String query : List.of("pkeys 0", "sl2vl 0", "vlarb 0", "sl2vl 0,1 8", "vlarb 0,1 8")) {
        view.add(
            host
                + " "
                + ask(fabric, host, "smpquery", "-D " + query)
                    .replaceAll("\\s+(\\d+:( 0x0000)+\\s+)*", " "));
      }
    }
    for (String query : QUERIES) {
      Stream.of(ask(fabric, "h1", "saquery", query).split("dump:"))
          .map(
              record ->
                  record
                      .lines()
                      .filter(SHOWN.asMatchPredicate())
                      .map(field -> field.strip().replaceFirst("\\.+", "="))
                      .toList())
          .map(fields -> query + " " + fields)
          .sorted()
          .forEach(view::add);
    }
    return view;
  }

  private static String ask(ServedFabric fabric, String host, String tool, String words) {
    return fabric.tool(tool, (Object[]) words.split(" ")).env("SIM_HOST", host).run().outOrFail();
  }
}
