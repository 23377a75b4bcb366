package dev.weft.topology.capture;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.testing.PlainFiles;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each format as terminals, parallel shells and Windows save it. */
class TerminalLogsTest {
  private static final List<String> CODES =
      List.of(
          "\033[01;31m\033[K",
          "\033[m",
          "\033[38;5;208m",
          "\033(B",
          "\033[?2004l",
          "\033]0;root@io1: ~\007",
          "\033]8;;file://io1/\033\\",
          "\033=",
          "\007",
          "x\b \b",
          "^[[0m");

  @TempDir Path folder;

  static Stream<String> formats() {
    return Stream.of(
        CaptureDialectsTest.CAPTURE,
        LinkListsTest.PORTS,
        LinkListsTest.BLOCKS,
        LinkListsTest.LINES,
        LinkListsTest.LST,
        IbsimNetFilesTest.NET);
  }

  @Property(seed = "1", tries = 200)
  void codesChangeNothingWhereverTheyStand(@ForAll long seed) {
    Random random = new Random(seed);
    for (String clean : formats().toList()) {
      StringBuilder log = new StringBuilder("\033[0m");
      for (char c : clean.toCharArray()) {
        log.append(random.nextInt(20) == 0 ? CODES.get(random.nextInt(CODES.size())) : "")
            .append(c);
      }
      assertThat(parse(log.toString())).isEqualTo(parse(clean));
    }
  }

  @Test
  void colouredRatesAreRead() {
    String log =
        CaptureDialectsTest.CAPTURE.replaceAll("\\dx.DR", "\033[01;31m\033[K$0\033[m\033[K");
    assertThat(NetFiles.links(parse(log).topology()))
        .containsExactly("top:1 io1/mlx5_3:2 2xNDR", "top:129 gate:1 1xXDR");
  }

  @Test
  void aCursorThatMovesRightLeavesASpace() {
    assertThat(parse(LinkListsTest.PORTS.replaceAll("(?<=[A-Z\\d]) {2,}", "\033[4C")))
        .isEqualTo(parse(LinkListsTest.PORTS));
  }

  @Test
  void aPuttyLogThatLostItsTabsLoads() {
    FabricFile log =
        parse(
            """
            =~=~=~=~= PuTTY log 2024.03.01 09:00:00 =~=~=~=~=\r
            [admin@jump ~]$ ssh io1 "ibnetdiscover"\r\r
            """
                + CaptureDialectsTest.CAPTURE.replace("\t", "").replace("\n", "\r\n")
                + "\rSwitch-2 [standalone: master] (config) # ");

    assertThat(log.topology()).isEqualTo(parse(CaptureDialectsTest.CAPTURE).topology());
    assertThat(log.warnings()).singleElement().asString().contains("f:1: skipped", "2 more");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void oneHostsPrefixChangesNothing(String clean) {
    for (String prefix :
        List.of("login1: ", "10.1.0.7: ", " 0: ", "\033[94mlogin-2.example: \033[0m")) {
      assertThat(parse(prefixed(prefix, "\n" + clean))).isEqualTo(parse(clean));
    }
  }

  @ParameterizedTest
  @MethodSource("formats")
  void theOutputOfSeveralHostsIsRefused(String clean) {
    assertThatThrownBy(() -> parse(prefixed("a1: ", clean) + prefixed("a2: ", clean)))
        .hasMessageContainingAll(
            "f:" + (clean.lines().count() + 1) + ": ", "several hosts", "'a1:'", "'a2:'");
  }

  @Test
  void aHostThatOnlyFailedIsSkipped() {
    FabricFile log = parse("a2: ssh: No route to host\n" + prefixed("a1: ", LinkListsTest.BLOCKS));

    assertThat(log.topology()).isEqualTo(parse(LinkListsTest.BLOCKS).topology());
    assertThat(log.warnings()).singleElement().asString().startsWith("f:1: skipped 'a2: ssh");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"name: Switch 8 \"x\"\nhosts: {h: }", "hosts:\n  h:\n    description: caguid=7"})
  void aKeyIsNoHost(String yaml) {
    assertThat(NetFiles.names(parse(yaml).topology())).containsExactly("h/mlx5_0");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void utf16LoadsInEitherByteOrder(String clean) throws IOException {
    Path file = folder.resolve("f");
    assertThat(read(Files.writeString(file, clean, UTF_16))).isEqualTo(parse(clean).topology());
    assertThat(read(Files.writeString(file, "\uFEFF" + clean.replace("\n", "\r\n"), UTF_16LE)))
        .isEqualTo(parse(clean).topology());
  }

  @Test
  void anIncludedFileIsReadAsAnyOther() throws IOException {
    Files.writeString(
        folder.resolve("rack"), prefixed("\033[1ma1: ", IbsimNetFilesTest.NET), UTF_16);
    assertThat(read(Files.writeString(folder.resolve("top"), "include \"rack\"\n")))
        .isEqualTo(parse(IbsimNetFilesTest.NET).topology());
  }

  private static String prefixed(String prefix, String text) {
    return text.replaceAll("(?m)^", prefix);
  }

  private static FabricFile parse(String text) {
    return PlainFiles.parse(text, "f", Set.of());
  }

  private static Topology read(Path file) {
    return PlainFiles.read(file, Set.of()).topology();
  }
}
