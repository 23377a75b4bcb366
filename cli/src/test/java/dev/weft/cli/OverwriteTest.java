package dev.weft.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.session.spec.FileFormat;
import dev.weft.testing.Command;
import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.file.FabricFiles;
import dev.weft.topology.file.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No output replaces a file that its command reads, whatever the file and however it is named. */
class OverwriteTest {
  private static final List<String> INPUTS =
      List.of(
          "site.yaml",
          "base/base.yaml",
          "base/top.net",
          "base/hosts.net",
          "base/partitions.conf",
          "base/db.img",
          "base/own-tables/opensm.fdbs",
          "flows.csv",
          "names.txt");

  /** The inputs that only some flags bring. */
  private static final String FLAG_FLOWS = "more-flows.csv";

  private static final String FLAG_TABLES = "tables/opensm.fdbs";

  @TempDir private static Path folder;
  private static Map<Path, String> contents;
  private static int links;

  private enum Spelling {
    PLAIN,
    RELATIVE,
    DOTTED,
    SYMBOLIC_LINK,
    HARD_LINK,
    LINKED_FOLDER
  }

  @BeforeAll
  static void writeSite() throws IOException {
    Files.createDirectory(folder.resolve("base"));
    write("base/top.net", "Switch 4 \"sw\"\n[1] \"a\"[1]\n[2] \"b\"[1]\n\ninclude \"hosts.net\"\n");
    write("base/hosts.net", "Hca 1 \"a\"\n[1] \"sw\"[1]\n\nHca 1 \"b\"\n[1] \"sw\"[2]\n");
    write("base/partitions.conf", "Default=0x7fff : ALL=full;\n");
    write("base/db.img", "x".repeat(4096));
    write(
        "base/base.yaml",
        """
        import: top.net
        switches: {sw: {lid: 2}}
        hosts: {a: {lid: 1}, b: {lid: 3}}
        partitions: partitions.conf
        srp: {volumes: {db: {file: db.img}}, targets: [{port: b, luns: [db]}]}
        """);
    write("flows.csv", "a,b,1kB\n");
    write(FLAG_FLOWS, "b,a,1kB\n");
    write("names.txt", "0x1 one\n");
    for (String dump : List.of("base/own-tables", "tables")) {
      assertThat(run("run", "base/base.yaml", "--dump", folder.resolve(dump)).status()).isZero();
    }
    write(
        "site.yaml",
        "import: base/base.yaml\ntables: base/own-tables\nscenario: [traffic: {file: flows.csv}]\n");
    contents = contents();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run --report",
        "run --pcap",
        "run --dump",
        "check --report",
        "fuzz --seeds 1 -o",
        "export --to yaml -o",
        "export --to yaml --anonymize -o",
        "export --to ibnetdiscover -o",
        "export --to dot -o",
        "export --to slurm-conf -o"
      })
  void everyOutputSparesEveryInput(String words) throws IOException {
    Random random = new Random(words.hashCode());
    List<Object> flags = new ArrayList<>(List.of("--node-name-map", folder.resolve("names.txt")));
    List<String> inputs = new ArrayList<>(INPUTS);
    if (words.startsWith("run")) {
      flags.addAll(List.of("--traffic", folder.resolve(FLAG_FLOWS)));
      inputs.add(FLAG_FLOWS);
    }
    inputs.add(FLAG_TABLES);
    for (String input : inputs) {
      if (input.equals(FLAG_TABLES)) {
        flags.addAll(List.of("--tables", folder.resolve("tables")));
      }
      Spelling any = Spelling.values()[1 + random.nextInt(Spelling.values().length - 1)];
      for (Spelling spelling : List.of(Spelling.PLAIN, any)) {
        Weft result = aim(words, flags, spell(folder.resolve(input), spelling));
        assertThat(result.err()).as("%s as %s", input, spelling).contains("would be overwritten");
        assertThat(result.status()).isEqualTo(2);
      }
    }
    assertThat(contents()).containsAllEntriesOf(contents);

    Path other = Files.writeString(folder.resolve("other" + ++links), "old");
    assertThat(aim(words, flags, other).status()).isZero();
    // A fuzz that finds nothing writes nothing.
    assertThat(Files.readString(other, ISO_8859_1).equals("old"))
        .isEqualTo(words.startsWith("fuzz"));
  }

  @Test
  void theInputsOfARefusedFabricAreSparedToo(@TempDir Path site) throws IOException {
    String twins = "hosts: {a: {guid: 0x10}, b: {guid: 0x10}}\n";
    Path imported = Files.writeString(site.resolve("twins.yaml"), twins);
    Path fabric = Files.writeString(site.resolve("site.yaml"), "import: twins.yaml\n");

    assertThat(Weft.run("check", fabric, "--report", site.resolve("page")).status()).isEqualTo(1);
    assertThat(Weft.run("check", fabric, "--report", imported).status()).isEqualTo(2);
    assertThat(imported).hasContent(twins);
  }

  @Test
  void aFileOnStandardInputIsSpared(@TempDir Path site) throws IOException {
    Path fabric = Files.copy(Weft.example("first-fabric.yaml"), site.resolve("f"));
    List<Object> words = new ArrayList<>(List.of("sh", "-c", "\"$@\" < f", "sh"));
    words.addAll(Weft.process("export", "-", "--to", "dot", "-o", "f"));

    assertThat(Command.of(words.toArray()).in(site).run().status()).isEqualTo(2);
    assertThat(fabric).hasSameBinaryContentAs(Weft.example("first-fabric.yaml"));
  }

  @Test
  void twoOutputsDoNotShareAFileThatIsYetToBe(@TempDir Path site) throws IOException {
    Path link = Files.createSymbolicLink(site.resolve("link"), site.resolve("out"));

    Weft result = run("run", "site.yaml", "--pcap", link, "--report", site.resolve("out"));

    assertThat(result.err()).contains("is also given as --pcap");
    assertThat(site.resolve("out")).doesNotExist();
  }

  @Test
  void aFuzzedReplayKeepsItsName(@TempDir Path site) throws IOException {
    String ring =
        """
        switches: {"s[1-6]": {ports: 4}}
        hosts: {"h[1-2]": {}}
        links: ["h[1-2] -- s[1,6]:1", "s[1-6]:2 -- s[2-6,1]:3"]
        sm: {routing: minhop}
        """;
    Path first = Files.writeString(site.resolve("ring.yaml"), ring);
    String seed =
        Weft.json(
                Weft.run("fuzz", first, "--json", "-o", site.resolve("replay"), "--seeds", 20)
                    .out())
            .at("/failures/0/seed")
            .asText();
    Path fabric = Files.move(first, site.resolve("fuzz-" + seed + ".yaml"));

    Command.of(Weft.process("fuzz", fabric, "--seed", seed, "--seeds", 1).toArray()).in(site).run();

    assertThat(fabric).hasContent(ring);
    assertThat(site.resolve("fuzz-" + seed + "-2.yaml")).content().contains("no_credit_loop");
  }

  @ParameterizedTest
  @ValueSource(strings = {"beside", "deeper", "linked folder", "link", "standard output"})
  void aCopyNamesTheSameFilesWhereverItIsWritten(String place, @TempDir Path other)
      throws IOException {
    Path deep = Files.createDirectories(other.resolve("one/two"));
    Path copy =
        switch (place) {
          case "beside" -> folder.resolve("copy.yaml");
          case "linked folder" -> Files.createSymbolicLink(other.resolve("to"), deep).resolve("c");
          case "link" -> Files.createSymbolicLink(other.resolve("c"), deep.resolve("c"));
          default -> deep.resolve("c");
        };
    if (place.equals("standard output")) {
      Files.writeString(copy, run("export", "site.yaml", "--to", "yaml").out());
    } else {
      run("export", "site.yaml", "--to", "yaml", "-o", copy);
    }

    for (Path name : List.of(copy, copy.toRealPath())) {
      InputFiles inputs = new InputFiles();
      FabricFiles.read(name, FileFormat.SECTIONS, NodeNameMap.NONE, inputs);
      assertThat(inputs.all(FileFormat.keys()))
          .map(file -> file.toRealPath())
          .containsExactlyInAnyOrder(
              copy.toRealPath(),
              folder.resolve("base/db.img").toRealPath(),
              folder.resolve("flows.csv").toRealPath());
    }
    if (place.equals("beside")) {
      assertThat(copy).content().contains("file: base/db.img", "file: flows.csv");
    }
  }

  /** A dump goes to a folder, in which one of its names then leads to the file. */
  private static Weft aim(String words, List<Object> flags, Path output) throws IOException {
    List<Object> all = new ArrayList<>(List.of((Object[]) words.split(" ")));
    Path target = output;
    if (words.endsWith("--dump")) {
      target = Files.createDirectory(folder.resolve("dump" + ++links));
      Files.createSymbolicLink(target.resolve("opensm.mcfdbs"), output.toAbsolutePath());
    }
    all.addAll(List.of(target, folder.resolve("site.yaml")));
    all.addAll(flags);
    return Weft.run(all.toArray());
  }

  private static Path spell(Path file, Spelling spelling) throws IOException {
    Path link = folder.resolve("link" + ++links);
    return switch (spelling) {
      case PLAIN -> file;
      case RELATIVE -> Path.of("").toRealPath().relativize(file.toRealPath());
      case DOTTED -> folder.resolve("base/./..").resolve(folder.relativize(file));
      case SYMBOLIC_LINK -> Files.createSymbolicLink(link, file);
      case HARD_LINK -> Files.createLink(link, file);
      case LINKED_FOLDER ->
          Files.createSymbolicLink(link, file.getParent()).resolve(file.getFileName());
    };
  }

  private static Weft run(String command, String fabric, Object... flags) {
    return Weft.run(
        Stream.concat(Stream.of(command, folder.resolve(fabric)), Stream.of(flags)).toArray());
  }

  private static void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  private static Map<Path, String> contents() throws IOException {
    Map<Path, String> all = new HashMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        all.put(file, Files.readString(file, ISO_8859_1));
      }
    }
    return all;
  }
}
