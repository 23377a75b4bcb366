package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Daemon;
import dev.weft.topology.hostlist.Hostlist;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Debian's Slurm loads our topology.conf, and runs our job script. */
class StockSlurmTest {
  /** A switch's line, in our file and from scontrol alike. */
  private static final Pattern SWITCH =
      Pattern.compile(
          "(?m)^SwitchName=(\\S+)(?: Level=\\d+ LinkSpeed=\\d+)?(?: Nodes=(\\S+))?(?: Switches=(\\S+))? *$");

  /** The node claims room for two tasks of the job script, whatever this machine has. */
  private static final String ONE_NODE =
      """
      NodeName=n1 NodeAddr=127.0.0.1 CPUs=8 RealMemory=8192
      SlurmdParameters=config_overrides
      SelectType=select/cons_tres
      SelectTypeParameters=CR_CPU
      SchedulerParameters=batch_sched_delay=0,sched_interval=1
      """;

  /** {@code hosts} are all those below it, at any depth. */
  private record Switch(Set<String> hosts, Set<String> children) {}

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "generate: {fat_tree: {radix: 4, levels: 3}}",
        "generate: {torus: {dims: 3x3, hosts_per_switch: 2}}",
        """
    switches: {"leaf[1-3],spine[1-2]": {ports: 16}}
    hosts: {"gpu[08-11]": {hcas: 2}, ufm: {}, "007": {}}
    links:
      - gpu[08-11]/mlx5_0 -- leaf1:[1-4]
      - gpu[08-11]/mlx5_1 -- leaf2:[1-4]
      - 007 -- leaf3
      - ufm -- spine1:9
      - leaf[1-3]:15 -- spine1:[1-3]
      - leaf[1-3]:16 -- spine2:[1-3]
    """
      })
  void slurmShowsTheTreeThatWeWrote(String fabric) throws IOException {
    Path conf = folder.resolve("topology.conf");
    Weft export =
        Weft.run(
            "export",
            Files.writeString(folder.resolve("site.yaml"), fabric),
            "--to",
            "slurm-conf",
            "-o",
            conf);
    assertThat(export.status()).as(export.err()).isZero();
    Map<String, Switch> written = tree(Files.readString(conf));
    Set<String> hosts = new TreeSet<>();
    written.values().forEach(sw -> hosts.addAll(sw.hosts));

    assertThat(tree(shownBySlurm(hosts))).hasSizeGreaterThan(5).isEqualTo(written);
  }

  @Test
  void aJobArrayMergesToTheBytesOfOneRun() throws IOException {
    Path fabric =
        Files.writeString(
            folder.resolve("a site.yaml"), "generate: {fat_tree: {radix: 8, hosts: 12}}");
    List<Object> study =
        List.of(
            "compare",
            fabric,
            "--job",
            "allreduce",
            "--size",
            "64KiB..128KiB",
            "--seeds",
            2,
            "--vary",
            "oversubscription=1,3:1",
            "--vary",
            "placement=packed,random");
    Path weft = launcher();
    String job;
    try (Slurm slurm = new Slurm(folder, ONE_NODE)) {
      slurm.startController();
      slurm.startNode("n1");
      job =
          slurm
              .command(
                  "sbatch",
                  with(List.of("--parsable", "--array=1-3", Weft.example("job-array.sh")), study))
              .env("WEFT", weft)
              .run()
              .outOrFail()
              .strip();
      slurm.awaitJobs();
      slurm.assertListensOnLoopback(2);
      assertThat(
              slurm
                  .command("scontrol", "--oneliner", "show", "job")
                  .run()
                  .outOrFail()
                  .lines()
                  .filter(line -> !line.isBlank()))
          .hasSize(3)
          .allSatisfy(task -> assertThat(task).contains("JobState=COMPLETED"));
    }
    List<Object> merge =
        Stream.<Object>concat(
                Stream.of("compare", "--merge"),
                Stream.of(1, 2, 3)
                    .map(task -> folder.resolve("weft-" + job + "/" + task + ".json")))
            .toList();
    for (List<Object> form :
        List.<List<Object>>of(List.of(), List.of("--json"), List.of("--csv"))) {
      assertThat(Weft.ok(with(merge, form)))
          .contains("random")
          .isEqualTo(Weft.ok(with(study, form)));
    }
  }

  private Path launcher() throws IOException {
    Path weft =
        Files.writeString(
            folder.resolve("weft"),
            Weft.process().stream()
                .map(word -> "'" + word + "'")
                .collect(
                    Collectors.joining(
                        " ", "#!/bin/sh\nunset LD_LIBRARY_PATH\nexec ", " \"$@\"\n")));
    assertThat(weft.toFile().setExecutable(true)).isTrue();
    return weft;
  }

  private static Object[] with(List<Object> words, List<Object> more) {
    return Stream.concat(words.stream(), more.stream()).toArray();
  }

  private String shownBySlurm(Set<String> hosts) throws IOException {
    // Nodes in the state FUTURE are never contacted.
    String nodes =
        hosts.stream()
            .map("NodeName=%s NodeAddr=127.0.0.1 State=FUTURE"::formatted)
            .collect(Collectors.joining("\n"));
    try (Slurm slurm = new Slurm(folder, "TopologyPlugin=topology/tree\n" + nodes)) {
      Daemon controller = slurm.startController();
      String shown = slurm.command("scontrol", "show", "topology").run().outOrFail();
      slurm.assertListensOnLoopback(1);
      // Slurm remarks on a host with several rails, and keeps it at each leaf.
      assertThat(controller.log().replace("Multiple leaf switches contain nodes", ""))
          .doesNotContainPattern("(?i)(error|warning).*(switch|topology)");
      return shown;
    }
  }

  /** Slurm works out the hosts below a parent, and for our file this does. */
  private static Map<String, Switch> tree(String text) {
    Map<String, Switch> tree = new TreeMap<>();
    for (Matcher line = SWITCH.matcher(text); line.find(); ) {
      Switch sw = new Switch(names(line.group(2)), names(line.group(3)));
      if (sw.hosts.isEmpty()) {
        sw.children.forEach(child -> sw.hosts.addAll(tree.get(child).hosts));
      }
      tree.put(line.group(1), sw);
    }
    return tree;
  }

  private static Set<String> names(String hostlist) {
    return new TreeSet<>(
        hostlist == null ? List.of() : Hostlist.expand(hostlist, Location.of("Slurm")));
  }
}
