package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.session.spec.SpecReader;
import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import dev.weft.topology.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The stock tools and {@code --hardware} on switches that all have a base port 0. */
class UnmanagedSwitchesTest {
  private static final String FABRIC =
      """
      defaults: {mtu: 2048}
      switches:
        s: {ports: 4, lid: 1, enhanced_port0: false}
        t: {ports: 4, lid: 2, enhanced_port0: false}
      hosts: {a: {lid: 3}, b: {lid: 4}}
      links: ["a -- s:1", "b -- t:1", "s:4 -- t:4"]
      srp: {targets: [{port: b, luns: [1MiB]}]}
      """;
  private static final String ERRORS = "symbol_errors: {port: 't:4', count: 7}";

  @TempDir private Path folder;
  private Path file;

  @BeforeEach
  void writeFabric() throws IOException {
    file = Files.writeString(folder.resolve("fabric.yaml"), FABRIC);
  }

  @Test
  void theStockToolsWorkUnderOpenSm() throws IOException {
    try (ServedFabric fabric = new ServedFabric(file, folder, "--no-sm");
        Daemon openSm = fabric.openSm()) {
      fabric.play(ERRORS);

      assertThat(fabric.run("smpdump", 2, "0x15", 0))
          .as("the widths, speeds and states")
          .containsPattern("(?m)^.* 0[0-9]00 0000\\n0000 00");
      assertThat(fabric.run("ibnetdiscover")).contains("\"t\" base port 0 lid 2");
      assertThat(fabric.run("iblinkinfo", "--line").lines())
          .filteredOn(line -> line.contains(" Active/"))
          .hasSize(6);
      assertThat(fabric.run("ibtracert", 3, 2)).containsPattern("To switch .*\"t\"");
      assertThat(fabric.run("perfquery", 2, 4)).containsPattern("SymbolErrorCounter:\\.+7");
      assertThat(openSm.terminate()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "s"})
  void checkAndExportReadTheirCountersFrom(String vantage) throws IOException {
    try (ServedFabric fabric = new ServedFabric(file, folder)) {
      fabric.play(ERRORS);
      Path export = folder.resolve("export.yaml");

      assertThat(hardware(fabric, vantage, "check").outOrFail())
          .contains("1 warning", "t:4 has SymbolErrorCounter 7")
          .doesNotContain("Not checked");
      Command.Result exported = hardware(fabric, vantage, "export --to yaml");
      Files.writeString(export, exported.outOrFail());

      assertThat(exported.err()).isEmpty();
      assertThat(export).content().contains("srp:");
      assertThat(Checked.of(export).causes()).containsExactly("t:4 has SymbolErrorCounter 7");
      Topology copy = new SpecReader(warning -> {}).readFile(export).topology();
      assertThat(copy.nodes())
          .allMatch(node -> node.mtu().bytes() == 2048 && !node.enhancedPort0());
      assertThat(copy.links()).allMatch(link -> link.mtu().bytes() == 2048);
    }
  }

  @Test
  void aManagerRunsOnOne() throws IOException {
    try (ServedFabric fabric = new ServedFabric(file, folder, "--no-sm")) {
      assertThat(hardware(fabric, "t", "run --apply").outOrFail())
          .contains("subnet up", "3 of 3 active");
      assertThat(fabric.run("ibtracert", 3, 4)).contains("To ca");
    }
  }

  @Test
  void checkFindsNothingInALimitedDefaultPartitionOfOpenSm() throws IOException {
    Path partitions =
        Files.writeString(
            folder.resolve("partitions.conf"),
            "Default=0x7fff, ipoib : ALL, SELF=full; all=0x10 : ALL=full;");
    try (ServedFabric fabric = new ServedFabric(file, folder, "--no-sm");
        Daemon openSm = fabric.openSm("-P", partitions)) {
      assertThat(hardware(fabric, "a", "check").outOrFail()).contains("no findings");
      assertThat(openSm.terminate()).isZero();
    }
  }

  private static Command.Result hardware(ServedFabric fabric, String host, String command) {
    return fabric.weft((Object[]) (command + " --hardware").split(" ")).env("SIM_HOST", host).run();
  }
}
