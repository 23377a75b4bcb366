package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.session.Session;
import dev.weft.session.SessionObserver;
import dev.weft.session.SimulatedSession;
import dev.weft.session.SimulationSettings;
import dev.weft.session.question.SnapshotQuestion;
import dev.weft.session.spec.SpecReader;
import dev.weft.testing.IbdiagnetFiles;
import dev.weft.testing.Scratch;
import dev.weft.topology.Node;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NodeNameMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exports depend on the fabric, and not on how it was found. */
class ExportOrderTest {
  private static final String ORIGIN = "(?m)^(origin: |# Initiated from).*\n";

  @Property(seed = "17", tries = 10)
  void neitherTheOriginNorTheOrderOfRecordsShows(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    try (Scratch scratch = new Scratch()) {
      String site = site(random);
      Path one = capture(scratch.path().resolve("one"), site + "origin: h1\n", random);
      Path other = capture(scratch.path().resolve("other"), site + "origin: s9\n", random);
      for (String format :
          List.of("yaml", "ibnetdiscover", "dot", "csv", "slurm-conf", "slurm-yaml")) {
        assertThat(export(one, "--to=" + format)).isEqualTo(export(other, "--to=" + format));
        assertThat(export(one, "--to=" + format, "--anonymize"))
            .isEqualTo(export(other, "--to=" + format, "--anonymize"));
      }
    }
  }

  @Property(seed = "17", tries = 10)
  void theSectionsOfADumpFollowTheSameOrder(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    String shuffled =
        Pattern.compile("(?m)(^[\"0].*\n)+")
            .matcher(IbdiagnetFiles.DB_CSV)
            .replaceAll(
                table -> {
                  List<String> rows = new ArrayList<>(table.group().lines().toList());
                  Collections.shuffle(rows, random);
                  return String.join("\n", rows) + "\n";
                });
    try (Scratch scratch = new Scratch()) {
      Path dump = scratch.path().resolve("site.db_csv");
      String yaml = export(Files.writeString(dump, IbdiagnetFiles.DB_CSV), "--to=yaml");
      assertThat(export(Files.writeString(dump, shuffled), "--to=yaml"))
          .contains("partitions:")
          .isEqualTo(yaml);
    }
  }

  @Property(seed = "17", tries = 5)
  void aDiscoveredFabricIsTheSameFromEveryPort(@ForAll long seed) throws IOException {
    String site = site(new Random(seed));
    List<Topology> found = new ArrayList<>();
    for (String origin : List.of("h1", "h11/mlx5_1")) {
      try (Session session =
          SimulatedSession.boot(
              new SpecReader(warning -> {}).parse(site + "origin: " + origin, "site"),
              new SimulationSettings(1, 1),
              SessionObserver.NONE)) {
        found.add(session.ask(new SnapshotQuestion(NodeNameMap.NONE, false)).topology());
      }
    }
    assertThat(found.get(0).links()).isEqualTo(found.get(1).links());
    assertThat(found.get(0).nodes().stream().map(Node::name).toList())
        .isEqualTo(found.get(1).nodes().stream().map(Node::name).toList());
  }

  @Property(seed = "17", tries = 3)
  void anExportGetsTheLidsAndTablesOfItsOriginal(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    try (Scratch scratch = new Scratch()) {
      Path capture = capture(scratch.path().resolve("one"), site(random) + "origin: h7\n", random);
      Path copy =
          Files.writeString(
              scratch.path().resolve("copy.yaml"), Weft.ok("export", capture, "--to", "yaml"));
      assertThat(dump(copy)).isNotEmpty().isEqualTo(dump(capture));
    }
  }

  @Test
  void aFileKeepsAnOrderThatItsSectionsDependOn(@TempDir Path folder) throws IOException {
    String site =
        """
        switches: {sw: {ports: 4}}
        hosts: {zeta: {hcas: {mlx5_1: {}, mlx5_0: {}}}, alpha: {}}
        links: ["zeta/mlx5_[0-1] -- sw:[1-2]", alpha -- sw]
        """;
    Path file = folder.resolve("site.yaml");
    assertThat(export(Files.writeString(file, site), "--to=yaml"))
        .containsSubsequence("alpha:", "zeta:");
    for (String section :
        List.of("sm: {host: zeta}", "scenario: [{at: 1s, link_down: \"sw:1\"}]")) {
      assertThat(export(Files.writeString(file, site + section), "--to=yaml"))
          .containsSubsequence("zeta:", "alpha:");
    }
  }

  /** A ring of switches with hosts anywhere, some of which have no name. */
  private static String site(Random random) {
    StringBuilder yaml =
        new StringBuilder(
            """
        switches: {"s[8-11]": {ports: 40}}
        hosts:
          h[1-11]: {hcas: 2}
          H-0000000000000a00: {guid: 0xa00, description: ConnectX}
          H-0000000000000900: {guid: 0x900, description: ConnectX}
        links:
          - s[8-11]:39 -- s[9-11,8]:40
          - H-0000000000000a00,H-0000000000000900 -- s8:[37-38]
        """);
    for (int adapter = 2; adapter < 24; adapter++) {
      yaml.append(
          "  - h%d/mlx5_%d -- s%d\n".formatted(adapter / 2, adapter % 2, 8 + random.nextInt(4)));
    }
    return yaml.toString();
  }

  private static Path capture(Path folder, String yaml, Random random) throws IOException {
    Path file = Files.writeString(Files.createDirectory(folder).resolve("site.yaml"), yaml);
    List<String> records =
        new ArrayList<>(
            List.of(Weft.ok("export", file, "--to", "ibnetdiscover").strip().split("\n\n")));
    Collections.shuffle(records.subList(1, records.size()), random);
    return Files.writeString(folder.resolve("site.topo"), String.join("\n\n", records) + "\n");
  }

  private static String export(Path file, String... flags) {
    Weft result = Weft.run(Stream.concat(Stream.of("export", file), Stream.of(flags)).toArray());
    assertThat(result.status()).as(result.err()).isZero();
    return result.out().replaceAll(ORIGIN, "");
  }

  private static String dump(Path fabric) throws IOException {
    Path folder = fabric.resolveSibling("dump");
    Weft.run("run", fabric, "--dump", folder);
    return Files.readString(folder.resolve("opensm-subnet.lst"))
        + Files.readString(folder.resolve("opensm.fdbs"));
  }
}
