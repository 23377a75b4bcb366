package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Daemon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our SA as {@code saquery} sees it, beside stock OpenSM's on a twin of the fabric. */
class SaqueryTest {
  /** Both managers keep these LIDs, and a chain leaves them no choice of routes. */
  private static final String CHAIN =
"""
switches:
  s1: {ports: 4, lid: 1}
  s2: {ports: 4, lid: 2, enhanced_port0: false}
hosts:
  admin: {lid: 4}
  io: {ports: 2, lid: [6, 8]}
  old: {lid: 10, rate: 4xFDR, mtu: 2048}
defaults: {lmc: 1}
links:
  - admin -- s1:2
  - io:1 -- s1:1
  - io:2 -- s2:1
  - old -- s2:2
  - {ends: "s1:4 -- s2:3", rate: 4xEDR}
""";

  @TempDir private static Path folder;
  @AutoClose private static ServedFabric ours;
  @AutoClose private static ServedFabric theirs;
  private static Daemon openSm;

  @BeforeAll
  static void start() throws IOException {
    Path file = Files.writeString(folder.resolve("chain.yaml"), CHAIN);
    ours = new ServedFabric(file, folder);
    theirs = new ServedFabric(file, folder, "--no-sm");
    openSm = theirs.openSm("--lmc", 1);
  }

  @AfterAll
  static void stop() throws IOException {
    if (openSm != null) {
      openSm.close();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "NR",
        "NR 7",
        "-s",
        "-O 10",
        "LR",
        "LR 2/3",
        "LR 2 9",
        "LFTR",
        "LFTR 2/0",
        "GIR",
        "GIR 5/0",
        "PIR 2/3",
        "PIR 1/4/128",
        "PIR 9",
        "--smkey 1 PKTR 2/1/0",
        "--smkey 1 PKTR 7/1/0",
        "--src-to-dst 5:11",
        "PR --slid 4 --dlid 8 --mtu 0x83",
        "PR --slid 4 --dlid 8 --rate 0x46",
        "PR --slid 4 --dlid 8 --pkey 0x7fff --sl 2 -r 1"
      })
  void answersAsOpenSmDoes(String query) {
    assertThat(records(ours, query))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(records(theirs, query));
  }

  /** OpenSM passes on the zeros of a base port 0, and an MTU of 0 is none that a host can use. */
  @Test
  void pathsOfABasePort0AreThoseThatOpenSmGivesAnEnhancedOne() throws IOException {
    assertThat(theirs.run("saquery", "PR", "--slid", 4, "--dlid", 2))
        .containsPattern("mtu\\.+0x80");
    Path twin = Files.createDirectory(folder.resolve("twin"));
    Path file =
        Files.writeString(twin.resolve("chain.yaml"), CHAIN.replace("port0: false", "port0: true"));
    try (ServedFabric enhanced = new ServedFabric(file, twin, "--no-sm");
        Daemon manager = enhanced.openSm("--lmc", 1)) {
      for (String query : List.of("-p", "PR --slid 4 -n 1")) {
        assertThat(records(ours, query))
            .isNotEmpty()
            .containsExactlyInAnyOrderElementsOf(records(enhanced, query));
      }
      assertThat(manager.terminate()).isZero();
    }
  }

  /** OpenSM serves zeros for tables that it has not set, and some values are a manager's own. */
  @ParameterizedTest
  @ValueSource(strings = {"SL2VL", "SL2VL 1/2/4", "VLAR", "VLAR 4/1/3", "SMIR", "SWIR", "PIR 1/0"})
  void listsTheSameRecordsAsOpenSm(String query) {
    UnaryOperator<String> identity =
        record ->
            record.replaceAll(
                "(VL *:|Weight:|ActCount|MulticastFDBTop\\.|LocalPhysErr|OverrunErr).*", "");
    assertThat(records(ours, query).stream().map(identity))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            records(theirs, query).stream().map(identity).toList());
  }

  @Test
  void lanesAreThoseThatThePortsHold() {
    assertThat(ours.run("saquery", "SL2VL", "1/2/4")).contains("VL: 0| 1| 2| 3| 4| 5| 6| 7| 0| 1|");
    assertThat(ours.run("saquery", "VLAR", "1/2/1")).contains("Weight:64|64|64|64|64|64|64|64| 0|");
  }

  @Test
  void theClassPortInfoClaimsOnlyWhatIsServed() {
    assertThat(ours.run("saquery", "-c"))
        .contains("Class version............2", "mask..........0x2600", "mask 2........0x0002B4C8");
  }

  @Test
  void aTreeHasAllItsNodesAndLinks() throws IOException {
    try (ServedFabric tree = ServedFabric.tree(4, folder)) {
      assertWholeTree(tree);
    }
  }

  @Test
  void soItHasWithOurManagerInAProcessOfItsOwn() throws IOException {
    try (ServedFabric tree = ServedFabric.tree(4, folder, "--no-sm");
        Daemon manager = tree.weft("serve", "--hardware", "--apply").start()) {
      manager.await("subnet up");
      assertWholeTree(tree);
    }
  }

  @Test
  void localPortIsTheSameForEveryPortOfTheExamplesSwitch() throws IOException {
    try (ServedFabric example = new ServedFabric(Weft.example("local-port-number.yaml"), folder)) {
      assertThat(records(example, "PIR 2"))
          .map(
              record ->
                  record.replaceAll(
                      "(?s).*PortNum\\.+(\\d+).*LocalPort:\\.+(\\d+).*", "port $1 by $2"))
          .containsExactly(
              "port 0 by 2", "port 1 by 2", "port 2 by 2", "port 3 by 2", "port 4 by 2");
    }
  }

  private static void assertWholeTree(ServedFabric tree) {
    assertThat(records(tree, "NR")).hasSize(36).doesNotHaveDuplicates();
    assertThat(records(tree, "LR")).hasSize(96).doesNotHaveDuplicates();
    assertThat(records(tree, "-p")).hasSize(36 * 36).doesNotHaveDuplicates();
    assertThat(records(tree, "SL2VL")).hasSize(16 + 20 * 5 * 5);
    assertThat(records(tree, "SMIR")).singleElement().asString().containsPattern("SMState\\.+3");
  }

  /** Each record starts with a line that is not indented. */
  private static List<String> records(ServedFabric fabric, String query) {
    String printed = fabric.run("saquery", (Object[]) ("-t 20000 " + query).split(" "));
    return Stream.of(printed.split("\n(?=\\S)"))
        .map(String::strip)
        .filter(record -> !record.isEmpty())
        .toList();
  }
}
