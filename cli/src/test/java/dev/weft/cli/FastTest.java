package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The flag {@code --fast}. */
class FastTest {
  private static final Path FABRIC = Weft.example("first-fabric.yaml");

  @TempDir Path folder;

  @Test
  void theOutputSaysWhetherItWasUsed() throws IOException {
    assertThat(Weft.ok("run", FABRIC, "--traffic", "shift", "--size", "16MB", "--fast"))
        .contains("up to 30 packets travelled as one, so times are estimates");
    assertThat(
            Weft.json(Weft.ok("run", FABRIC, "--traffic", "ping-pong", "--fast", "--json"))
                .at("/fast/longest_train")
                .asInt())
        .isOne();
    assertThat(Weft.json(Weft.ok("run", FABRIC, "--traffic", "shift", "--json")).has("fast"))
        .isFalse();
  }

  @Test
  void aPacketCaptureAndHardwareAreRefusedByName() {
    Path pcap = folder.resolve("all.pcap");
    Weft capture = Weft.run("run", FABRIC, "--fast", "--pcap", pcap);
    assertThat(capture.status()).isEqualTo(2);
    assertThat(capture.err()).contains("--pcap", "needs every packet", "--fast");
    assertThat(pcap).doesNotExist();
    Weft hardware = Weft.run("run", "--hardware", "--fast");
    assertThat(hardware.status()).isEqualTo(2);
    assertThat(hardware.err()).contains("--fast");
  }

  @Test
  void aComparisonMergesOnlyWithShardsOfItsOwnMode() throws IOException {
    Path first = Files.writeString(folder.resolve("0.json"), compare("--fast", "--shard=1/2"));
    Path second = Files.writeString(folder.resolve("1.json"), compare("--fast", "--shard=2/2"));
    Path exact = Files.writeString(folder.resolve("2.json"), compare("--shard=2/2", "--threads=1"));
    assertThat(Weft.ok("compare", "--merge", first, second, "--json"))
        .isEqualTo(compare("--fast", "--threads=1"));
    assertThat(Weft.ok("compare", "--merge", first, second)).contains("estimated with --fast");
    assertThat(Weft.run("compare", "--merge", first, exact).status()).isEqualTo(2);
  }

  private static String compare(String one, String other) {
    return Weft.ok(
        "compare",
        FABRIC,
        "--traffic",
        "permutation",
        "--size",
        "4MB",
        "--seeds",
        2,
        "--json",
        one,
        other);
  }
}
