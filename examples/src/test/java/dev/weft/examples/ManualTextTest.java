package dev.weft.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.session.spec.FileFormat;
import dev.weft.testing.Command;
import dev.weft.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's YAML, its links, and what it must mention. */
class ManualTextTest {
  private static final Pattern COMMAND = Pattern.compile("(?m)^  ([a-z][a-z-]*)  ");
  private static final Pattern FLAG = Pattern.compile("(?m)^ {2,6}(?:-\\w, )?(--?[\\w-]+)");

  /** Has every node that a fragment names. */
  private static final String FABRIC =
      """
      switches:
        leaf1: {ports: 40, lid: 1}
        leaf2: {ports: 40}
      hosts:
        node[01-16],client: {}
        io1,array: {ports: 2}
      links:
        - node[01-16] -- leaf[1-2]:[1-8]
        - io1:[1-2] -- leaf[1-2]:9
        - array:[1-2] -- leaf[1-2]:10
        - client -- leaf1:11
        - leaf1:[37-40] -- leaf2:[37-40]
      """;

  @TempDir private Path folder;

  static List<Page.Block> yamlBlocks() throws IOException {
    return Page.allBlocks("yaml");
  }

  @ParameterizedTest
  @MethodSource("yamlBlocks")
  void everyYamlBlockRunsAndMeetsItsExpectations(Page.Block block) throws IOException {
    boolean isWhole = block.text().matches("(?ms).*^(switches|generate):.*");
    Files.writeString(folder.resolve("fabric.yaml"), FABRIC);
    Files.write(folder.resolve("db.img"), new byte[1 << 20]);
    Path file =
        Files.writeString(
            folder.resolve("block.yaml"), (isWhole ? "" : "import: fabric.yaml\n") + block.text());

    Command.Result run = InProcess.weft("run", file, "--threads", 1);

    assertThat(run.status()).as("%s%n%s%s", block, run.out(), run.err()).isZero();
  }

  @ParameterizedTest
  @MethodSource("dev.weft.examples.Page#all")
  void everyLinkResolves(Page page) throws IOException {
    for (String link : page.links()) {
      String[] parts = link.split("#", 2);
      Path target = parts[0].isEmpty() ? page.path() : page.path().resolveSibling(parts[0]);
      assertThat(target).as("%s links to %s", page, link).exists();
      if (parts.length == 2) {
        assertThat(Page.read(target).anchors()).as("%s links to %s", page, link).contains(parts[1]);
      }
    }
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    List<Page> pages = Page.all();

    assertThat(pages.get(0).links())
        .containsAll(pages.stream().skip(1).map(Page::toString).toList());
  }

  @Test
  void theFabricFilesPageHasEveryTopLevelKey() throws IOException {
    assertThat(page("fabric-file"))
        .contains(FileFormat.keys().all().stream().map(key -> "`" + key.name() + "`").toList());
  }

  @Test
  void everyCommandAndFlagIsMentioned() throws IOException {
    List<String> commands = inHelp(COMMAND);
    Set<String> flags = new TreeSet<>(inHelp(FLAG));
    commands.forEach(command -> flags.addAll(inHelp(FLAG, command)));
    inHelp(COMMAND, "srp").forEach(verb -> flags.addAll(inHelp(FLAG, "srp", verb)));
    Set<String> words =
        Set.copyOf(
            List.of(Page.all().stream().map(Page::text).collect(joining()).split("[^\\w-]+")));

    assertThat(commands).contains("run", "what-if");
    assertThat(page("commands"))
        .contains(commands.stream().map(command -> "| `weft " + command + " ").toList());
    assertThat(flags)
        .contains("--version", "--pcap-ports")
        .filteredOn(flag -> !words.contains(flag))
        .isEmpty();
  }

  /** Their page gives them as keys of the fabric file. */
  @Test
  void soIsEveryDesignAndParameterOfGen() throws IOException {
    List<String> designs = inHelp(COMMAND, "gen");
    Set<String> names = new TreeSet<>(designs);
    designs.forEach(design -> names.addAll(inHelp(FLAG, "gen", design)));
    names.removeAll(inHelp(FLAG, "export"));

    assertThat(names).contains("torus", "--radix");
    assertThat(page("generators"))
        .contains(
            names.stream()
                .map(name -> "`" + name.replace("--", "").replace('-', '_') + "`")
                .toList());
  }

  private static List<String> inHelp(Pattern pattern, String... command) {
    String help =
        InProcess.weft(Stream.concat(Stream.of(command), Stream.of("--help")).toArray())
            .outOrFail();
    return pattern.matcher(help).results().map(found -> found.group(1)).toList();
  }

  private static String page(String name) throws IOException {
    return Files.readString(Project.ROOT.resolve("docs/reference/" + name + ".md"));
  }
}
