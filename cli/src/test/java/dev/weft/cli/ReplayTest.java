package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Captures;
import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import dev.weft.topology.Guids;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A site's dumps, as the stock tools really write them. */
class ReplayTest {
  private static final String SITE =
      """
      switches:
        leaf[1-2]: {ports: 12, rate: 4xNDR}
        spine[1-2]: {ports: 4}
      hosts:
        n[1-4]:
        io1: {ports: 2, rate: 4xFDR10}
        gpu: {hcas: "mlx5_[0-1]", rate: 2xHDR}
      links:
        - n[1-4] -- leaf[1-2]:[1-2]
        - io1:[1-2] -- leaf[1-2]:3
        - gpu/mlx5_[0-1] -- leaf[1-2]:4
        - leaf1:[11-12] -- spine[1-2]:1
        - leaf2:[11-12] -- spine[1-2]:2
      """;

  @TempDir private Path folder;

  @Test
  void everyDumpOfAFabricThatOpenSmRoutedGivesItBack() throws IOException {
    Path site = write("site.yaml", SITE);
    String routes;
    try (ServedFabric fabric = new ServedFabric(site, folder, "--no-sm");
        Daemon openSm = fabric.openSm("-D", "0x43", "--dump_files_dir", folder)) {
      write("site.ports", fabric.run("ibnetdiscover", "-s", "-p"));
      write("site.blocks", fabric.run("iblinkinfo"));
      write("site.lines", fabric.run("iblinkinfo", "-l", "-p"));
      routes = fabric.run("dump_fts");
      assertThat(openSm).isNotNull();
    }
    write("site.fts", routes);
    for (String capture : List.of("site.ports", "site.blocks", "site.lines", "opensm-subnet.lst")) {
      Weft.ok("diff", site, folder.resolve(capture));
    }
    Path capture = folder.resolve("site.ports");
    assertThat(
            Stream.of("site.fts", "opensm.fdbs", "opensm-lfts.dump", ".")
                .map(
                    tables ->
                        warned(
                            "GUIDs",
                            "export",
                            capture,
                            "--tables",
                            folder.resolve(tables),
                            "--to",
                            "yaml"))
                .distinct())
        .hasSize(1);
    try (ServedFabric replay =
        new ServedFabric(
            write("replay.yaml", "import: site.ports\ntables: opensm.fdbs\n"), folder)) {
      assertThat(replay.run("dump_fts")).isEqualTo(routes);
      replay.play("link_down: leaf1:11");
      replay.awaitLog("repaired");
      replay.play("{within: 1s, expect: {invariants: all}}");
    }
    try (ServedFabric own =
        new ServedFabric(folder.resolve("replay.yaml"), folder, "--routing", "auto")) {
      assertThat(own.run("dump_fts")).isNotEqualTo(routes);
    }
  }

  @Test
  void ibrouteReturnsTheCapturedEntriesOfARealCluster() throws IOException {
    Path routes = Captures.file("plafrim-routes");
    try (ServedFabric fabric =
        new ServedFabric(Captures.file("plafrim.ports"), folder, "--tables", routes.toString())) {
      for (int lid : List.of(2, 4, 49, 51, 52, 53, 54, 56, 142)) {
        assertThat(fabric.run("ibroute", lid).lines().skip(1).toList())
            .isEqualTo(
                Files.readString(routes.resolve("lid-" + lid + ".txt")).lines().skip(1).toList());
      }
    }
  }

  @Test
  void theDumpsOfADirectorAreDumpedAgainAsTheyWere() throws IOException {
    Path list = Captures.file("sdr-director.lst");
    Path tables = Captures.file("sdr-director.fdbs");
    assertThat(
            Weft.json(
                    warned(
                        "4xSDR is assumed",
                        "run",
                        list,
                        "--tables",
                        tables,
                        "--dump",
                        folder,
                        "--json"))
                .get("routing")
                .asText())
        .isEqualTo("file");
    assertThat(warned("4xSDR is assumed", "export", list, "--tables", folder, "--to", "yaml"))
        .isEqualTo(warned("4xSDR is assumed", "export", list, "--tables", tables, "--to", "yaml"));
    Weft wrong = Weft.run("run", Captures.file("plafrim.ports"), "--tables", tables);
    assertThat(wrong.status()).isEqualTo(2);
    assertThat(wrong.err())
        .contains(
            "sdr-director.fdbs:1: the tables do not belong to this fabric: it has no switch 0x0002c90109fb0000");
  }

  @Test
  void aGzippedCaptureIsReadFromStandardInputWithItsNameMap() throws IOException {
    Path packed = folder.resolve("site.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      out.write(
          Weft.ok("export", write("site.yaml", SITE), "--to", "ibnetdiscover")
              .getBytes(StandardCharsets.UTF_8));
    }
    Path map = write("names", Guids.format(Guids.forName("spine1")) + " \"core\"\n");
    List<Object> words = new ArrayList<>(List.of("sh", "-c", "cat \"$0\" | \"$@\"", packed));
    words.addAll(Weft.process("export", "-", "--node-name-map", map, "--to", "yaml"));
    assertThat(Command.of(words.toArray()).run().outOrFail())
        .contains("name: stdin", "core: {")
        .doesNotContain("spine1");
    assertThat(Weft.run("run", folder.resolve("site.yaml"), "--node-name-map", map).err())
        .contains("spine1 keeps the name");
  }

  @Test
  void aMapNamesNodesAlikeWhetherOrNotTheCaptureWasTakenWithIt() throws IOException {
    String plain = Weft.ok("export", write("site.yaml", SITE), "--to", "ibnetdiscover");
    Path map = write("names", Guids.format(Guids.forName("spine1")) + " \"core 1 (rack 3)\"\n");
    for (String capture : List.of(plain, plain.replace("\"spine1\"", "\"core 1 (rack 3)\""))) {
      assertThat(
              Weft.ok(
                  "export", write("site.topo", capture), "--node-name-map", map, "--to", "yaml"))
          .contains("core-1-rack-3: {");
    }
  }

  /** The output of a run that succeeds, with a warning of what its capture lacks. */
  private static String warned(String warning, Object... arguments) {
    Weft run = Weft.run(arguments);
    assertThat(run.err()).contains(warning, "assumed");
    assertThat(run.status()).isZero();
    return run.out();
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
