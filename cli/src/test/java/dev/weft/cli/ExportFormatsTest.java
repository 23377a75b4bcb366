package dev.weft.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.testing.Command;
import dev.weft.testing.Peers;
import dev.weft.topology.hostlist.Hostlist;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/**
 * Graphviz, judged by {@code dot}, and Slurm's files, by the rules with which slurmctld loads them.
 */
class ExportFormatsTest {
  private static final Pattern SWITCH =
      Pattern.compile("SwitchName=([\\w.+-]{1,64}) (Nodes|Switches)=(\\S+)");

  /**
   * Two rails of hosts, a host on a spine, an empty leaf, an aggregation node and a nameless host.
   */
  private static final String SITE =
      """
      switches:
        leaf[1-3],spine[1-2]: {ports: 16}
      hosts:
        gpu[08-11]: {hcas: {"mlx5_[0-1]": {}}}
        ufm: {}
        "007": {}
        sharp: {description: Mellanox Technologies Aggregation Node}
        H-0000000000000500: {guid: 0x500}
      links:
        - gpu[08-09]/mlx5_[0-1] -- leaf1:[1-4]
        - gpu[10-11]/mlx5_[0-1] -- leaf2:[1-4]
        - 007,sharp,H-0000000000000500 -- leaf2:[5-7]
        - ufm -- spine1:9
        - leaf[1-3]:15 -- spine1:[1-3]
        - leaf[1-3]:16 -- spine2:[1-3]
      """;

  @TempDir Path folder;

  @Test
  void slurmGetsHostsUnderLeavesUnderSpines() throws IOException {
    Weft result = export(SITE, "slurm-conf");

    assertThat(result.out().lines().filter(line -> !line.startsWith("#")))
        .containsExactly(
            "SwitchName=leaf1 Nodes=gpu[08-09]",
            "SwitchName=leaf2 Nodes=007,gpu[10-11]",
            "SwitchName=spine1-hosts Nodes=ufm",
            "SwitchName=spine1 Switches=leaf[1-2],spine1-hosts",
            "SwitchName=spine2 Switches=leaf[1-2]");
    assertThat(result.err())
        .hasLineCount(2)
        .contains("spine1 has both hosts and switches", "a switch: H-0000000000000500");
  }

  @Test
  void theYamlSaysTheSame() throws IOException {
    Object yaml =
        new Yaml()
            .load(
                export(
                        SITE.replace("007,sharp", "sharp,007")
                            .replace("leaf2:[5-7]", "leaf3:[5-7]"),
                        "slurm-yaml")
                    .out());

    assertThat(yaml)
        .isEqualTo(
            List.of(
                Map.of(
                    "topology",
                    "infiniband",
                    "cluster_default",
                    true,
                    "tree",
                    Map.of(
                        "switches",
                        List.of(
                            Map.of("switch", "leaf1", "nodes", "gpu[08-09]"),
                            Map.of("switch", "leaf2", "nodes", "gpu[10-11]"),
                            Map.of("switch", "leaf3", "nodes", "007"),
                            Map.of("switch", "spine1-hosts", "nodes", "ufm"),
                            Map.of("switch", "spine1", "children", "leaf[1-3],spine1-hosts"),
                            Map.of("switch", "spine2", "children", "leaf[1-3]"))))));
  }

  @Test
  void aTreeNeedsNoWarningAndATorusGetsOne() throws IOException {
    assertLoadable(
        Weft.ok("gen", "fat-tree", "--radix", 4, "--levels", 3, "--to", "slurm-conf"), 16);

    Weft torus = export("generate: {torus: {dims: 3x3, hosts_per_switch: 2}}", "slurm-conf");
    assertThat(torus.err())
        .contains(
            "no tree: no switch is above all its hosts", "no tree: Slurm is not told of 18 cables");
    assertLoadable(torus.out(), 18);
  }

  @Test
  void anyConnectedFabricGivesAFileThatSlurmLoads() throws IOException {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      int size = 2 + random.nextInt(9);
      int hosts = 1 + random.nextInt(12);
      // The first name is too long for Slurm, and the second is one that weft would make up.
      IntFunction<String> sw = n -> n == 0 ? "x".repeat(70) : n == 1 ? "root" : "s" + n;
      StringBuilder yaml = new StringBuilder("switches:\n");
      IntStream.range(0, size).forEach(n -> yaml.append("  " + sw.apply(n) + ": {ports: 90}\n"));
      yaml.append("hosts:\n  h[1-" + hosts + "]: {}\nlinks:\n");
      for (int n = 1; n < size + seed % 4; n++) {
        yaml.append(
            "  - %s:%d -- %s:%d\n"
                .formatted(
                    sw.apply(n % size),
                    20 + n,
                    sw.apply(random.nextInt(Math.min(n, size))),
                    50 + n));
      }
      for (int host = 1; host <= hosts; host++) {
        yaml.append("  - h%d -- %s:%d\n".formatted(host, sw.apply(random.nextInt(size)), host));
      }
      assertLoadable(export(yaml.toString(), "slurm-conf").out(), hosts);
    }
  }

  @Test
  void hostsOnTwoFabricsAreDescribedInOne() throws IOException {
    String site =
        """
        switches: {"store,leaf[1-2],spine,annex": {ports: 8}}
        hosts: {"n[1-4]": {hcas: 2}, nas: {}, "lab[1-2]": {}}
        links:
          - n[1-4]/mlx5_0 -- leaf[1-2]:[1-2]
          - leaf[1-2] -- spine
          - n[1-4]/mlx5_1 -- store
          - nas -- store
          - lab[1-2] -- annex
        """;
    Weft compute = export(site, "slurm-conf");
    assertThat(compute.out().lines().filter(line -> !line.startsWith("#")))
        .containsExactly(
            "SwitchName=annex Nodes=lab[1-2]",
            "SwitchName=leaf1 Nodes=n[1-2]",
            "SwitchName=leaf2 Nodes=n[3-4]",
            "SwitchName=spine Switches=leaf[1-2]");
    assertThat(compute.err())
        .contains("another fabric is left out, with store and the only cables of nas")
        .doesNotContain("for want of");

    Path file = folder.resolve("site.yaml");
    for (String on : List.of("store", "nas", "n3/mlx5_1")) {
      Weft storage = Weft.run("export", file, "--to", "slurm-conf", "--on", on);
      assertThat(storage.out().lines().filter(line -> !line.startsWith("#")))
          .containsExactly("SwitchName=store Nodes=n[1-4],nas");
      assertThat(storage.err()).contains("2 other fabrics are left out");
    }
    assertThat(Weft.run("export", file, "--to", "slurm-yaml", "--on", "nas", "--anonymize").out())
        .containsOnlyOnce("- switch:")
        .doesNotContain("nas", "store", "annex");
    assertThat(Weft.run("export", file, "--to", "dot", "--on", "nas").status()).isEqualTo(2);
  }

  @Test
  void aFabricWithoutASwitchIsRefused() throws IOException {
    Path file =
        Files.writeString(folder.resolve("pair.yaml"), "hosts: {a: {}, b: {}}\nlinks: [a -- b]");
    Weft result = Weft.run("export", file, "--to", "slurm-yaml");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("needs a switch with a named host");
  }

  @Test
  void graphvizShowsHostileDescriptionsAsTheyAre() throws Exception {
    String hostile = "\"]; x -- y [\\N\\l &lt; <b>é</b> {a|b} \\";
    String yaml =
        SITE.replace("ufm: {}", "ufm: {description: '" + hostile + "'}")
                .replace("\"007\": {}", "\"007\": {description: \"a\\e[2J\\nb\"}")
            + "name: \"a\\\" {\\e\\\\\"\n";
    String dot = export(yaml, "dot").out();
    assertThat(dot + export(yaml, "slurm-conf").out()).doesNotContain("\u001b");

    Path file = Files.writeString(folder.resolve("site.dot"), dot);
    JsonNode drawn = Weft.json(Command.of(Peers.tool("dot"), "-Tjson", file).run().outOrFail());
    assertThat(drawn.get("objects")).hasSize(17);
    assertThat(drawn.get("edges")).hasSize(18);
    assertThat(drawn.get("objects").findValuesAsText("text"))
        .contains(hostile, "a\\" + "u001b[2J\\" + "u000ab", "gpu08/mlx5_1");
  }

  /** Names are unique, children exist and form no cycle, and some switch is above every host. */
  private static void assertLoadable(String conf, int hosts) {
    Map<String, Set<String>> below = new HashMap<>();
    for (String line : conf.lines().filter(text -> !text.startsWith("#")).toList()) {
      Matcher entry = SWITCH.matcher(line);
      assertThat(entry.matches()).as(line).isTrue();
      Set<String> reached = new HashSet<>();
      for (String name : Hostlist.expand(entry.group(3), Location.of("test"))) {
        reached.addAll(
            entry.group(2).equals("Nodes") ? Set.of(name) : requireNonNull(below.get(name), conf));
      }
      assertThat(below.put(entry.group(1), reached)).as(conf).isNull();
    }
    assertThat(below.values()).as(conf).anyMatch(reached -> reached.size() == hosts);
  }

  private Weft export(String yaml, String format) throws IOException {
    Weft result =
        Weft.run("export", Files.writeString(folder.resolve("site.yaml"), yaml), "--to", format);
    assertThat(result.status()).as(result.err()).isZero();
    return result;
  }
}
