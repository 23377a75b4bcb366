package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.session.section.SrpSection;
import dev.weft.session.spec.SpecReader;
import dev.weft.testing.Daemon;
import dev.weft.testing.Peers;
import dev.weft.topology.file.FabricFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A served fabric is captured through the passthrough port and replayed, and the stock tools look
 * at both.
 */
class LiveCaptureTest {
  private static final String SITE =
      """
      name: acme
      switches:
        acme-leaf[1-2]: {ports: 8}
        acme-spine[1-2]: {ports: 4, system_guid: 0xacec0de0000}
      hosts:
        acme-n[1-3]: {lmc: 1}
        acme-io: {ports: 2, rate: 4xFDR10, guid: 0xacec0de0010}
      links:
        - acme-n[1-2] -- acme-leaf1
        - acme-n3 -- acme-leaf2
        - acme-io:[1-2] -- acme-leaf[1-2]:4
        - acme-leaf1:[7-8] -- acme-spine[1-2]:1
        - acme-leaf2:[7-8] -- acme-spine[1-2]:2
      sm: {host: acme-n2, routing: minhop}
      partitions:
        - {pkey: 0x7fff, limited: all, full: [acme-n1, all_switches]}
        - {name: acme-disks, pkey: 0x20, full: acme-io, limited: "acme-n[1-2]"}
        - {pkey: 0x30, full: acme-n3, index0: true}
        - {pkey: 0x30, limited: acme-n2}
      srp:
        targets:
          - {port: acme-io, luns: [1MiB], description: acme array}
          - {port: "acme-io:2", ioc_guid: 0xacec0de0020, id_ext: 0xacec0de0030, service_id: 0xacec0de0040, io_class: 0xff00, luns: [1MiB]}
      """;

  /** With several SMPs outstanding, ibnetdiscover lists ports in the order of the answers. */
  private static final String LOOK =
      """
      set -e; ibnetdiscover -o 1 -p; dump_fts; sminfo | cut -d, -f1
      for lid in $(ibnetdiscover -o 1 -p | awk '{print $2}' | sort -un); do smpquery pkeys $lid | head -2; done
      ibnetdiscover -o 1 -p | while read kind lid port rest; do perfquery $lid $port | grep -Ev 'Data|Pkts|Wait'; done
      """;

  @TempDir private Path folder;

  @Test
  void theReplayIsTheSameFabricWithOrWithoutItsNames() throws IOException {
    Path site = Files.writeString(folder.resolve("site.yaml"), SITE);
    Path captured = folder.resolve("captured.yaml");
    String seen;
    try (ServedFabric fabric = new ServedFabric(site, folder)) {
      fabric.play(
          """
          set_counter: {port: "acme-leaf2:7", counter: SymbolErrorCounter, value: 4711}
          set_counter: {port: "acme-io:2", counter: LinkDownedCounter, value: 3}
          """);
      seen = look(fabric);
      Files.writeString(captured, capture(fabric));
      Path map = Files.writeString(folder.resolve("names"), "0xacec0de0010 \"array ib0\"\n");
      assertThat(
              fabric
                  .weft("trace", "--hardware", "--node-name-map", map, "acme-n1", "array")
                  .run()
                  .outOrFail())
          .contains("array/ib0:1");
    }
    assertThat(seen).contains("4711", "0x8030 0x7fff", "0x8020", "path #2");
    Weft.ok("diff", site, captured);
    assertThat(targets(captured)).hasSize(3).isEqualTo(targets(site));
    try (ServedFabric replay = new ServedFabric(captured, folder)) {
      assertThat(look(replay)).isEqualTo(seen);
      assertThat(capture(replay)).isEqualTo(Files.readString(captured));
    }

    Path shared =
        Files.writeString(
            folder.resolve("shared.yaml"),
            Weft.ok("export", captured, "--to", "yaml", "--anonymize"));
    assertThat(Files.readString(shared)).doesNotContain("acme", "acec0de").contains("system_guid");
    assertThat(targets(shared)).hasSize(3);
    try (ServedFabric replay = new ServedFabric(shared, folder)) {
      String anonymous = look(replay);
      assertThat(withoutNames(anonymous)).isEqualTo(withoutNames(seen));
      Pattern.compile("0x\\p{XDigit}{16}")
          .matcher(seen)
          .results()
          .forEach(guid -> assertThat(anonymous).doesNotContain(guid.group()));
    }
  }

  @Test
  void theGroupsOfTheRunningSaAreCaptured() throws IOException {
    Path conf =
        Files.writeString(
            folder.resolve("partitions.conf"),
            "Default=0x7fff, ipoib, mtu=5, rate=16 : ALL=full;\nred=0x10, ipoib, Q_Key=0x77 : ALL=full;");
    try (ServedFabric fabric =
            new ServedFabric(Weft.example("first-fabric.yaml"), folder, "--no-sm");
        Daemon openSm = fabric.openSm("-P", conf)) {
      assertThat(capture(fabric).replaceAll("\\s+", " "))
          .as(openSm.log())
          .containsPattern("pkey: 0x7fff[^}]* mtu: 4096,? rate: 4xEDR")
          .containsPattern("pkey: 0x0010[^}]* ipoib: true[^}]* q_key: 0x77");
    }
  }

  @Test
  void pseudonymsOweNothingToTheNamesThatTheyReplace() throws IOException {
    String site =
        SITE.replace("minhop", "minhop, m_key: 0x5ec2e7") + "scenario: [{reboot: acme-n3}]\n";
    Weft one = anonymized(site);
    assertThat(one.out())
        .isEqualTo(anonymized(site.replace("acme", "zenith").replace("0xacec", "0xbeef")).out())
        .doesNotContain("5ec2e7");
    assertThat(one.err())
        .contains("leaves out a manager's m_key", "leaves out the scenario section");
    assertThat(one.status()).isZero();
  }

  private Weft anonymized(String site) throws IOException {
    return Weft.run(
        "export",
        Files.writeString(folder.resolve("site.yaml"), site),
        "--to",
        "yaml",
        "--anonymize");
  }

  private static String capture(ServedFabric fabric) {
    return fabric
        .weft("export", "--hardware", "--to", "yaml")
        .env("SIM_HOST", vantage(fabric))
        .run()
        .outOrFail();
  }

  private static String look(ServedFabric fabric) {
    return fabric
        .command("sh", "-c", LOOK)
        .env("SIM_HOST", vantage(fabric))
        .env("PATH", Peers.tool("perfquery").getParent() + ":" + System.getenv("PATH"))
        .run()
        .outOrFail();
  }

  /** The first host: a full member of the default partition, and the origin of what it captures. */
  private static String vantage(ServedFabric fabric) {
    return fabric.topology().name(fabric.topology().origin());
  }

  private static String withoutNames(String text) {
    return text.replaceAll("0x\\p{XDigit}{12,}|'.*'|\\(\\S+\\):", "");
  }

  private static List<String> targets(Path fabric) {
    FabricFile file = new SpecReader(warning -> {}).readFile(fabric);
    return SrpSection.read(file.sections().get(SrpSection.NAME), file.topology()).targets().stream()
        .map(
            target ->
                file.topology().name(target.port())
                    + target.id()
                    + target.serviceId()
                    + target.title())
        .toList();
  }
}
