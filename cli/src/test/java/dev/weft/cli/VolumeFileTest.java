package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A volume's file changes only when a command that runs the fabric plays a load that writes. */
class VolumeFileTest {
  private static final byte[] CONTENT = "precious".repeat(1024).getBytes(UTF_8);

  private Path image;
  private Path fabric;

  @BeforeEach
  void write(@TempDir Path folder) throws IOException {
    image = Files.write(folder.resolve("db.img"), CONTENT);
    Files.createSymbolicLink(folder.resolve("link"), image);
    fabric =
        Files.writeString(
            folder.resolve("fabric.yaml"),
            """
        version: 1
        switches: {sw: {ports: 8}}
        hosts: {client: {}, array: {}}
        links: ["client -- sw:1", "array -- sw:2"]
        srp:
          volumes: {db: {file: db.img}}
          targets: {port: array, luns: db}
          mapping: all
        scenario:
          - srp_connect: client
          - io: {from: client, reads: 0%, count: 2}
          - {within: 1s, expect: {io: io, completed: true}}
        """);
  }

  @Test
  void runWritesToIt() {
    Weft.ok("run", fabric);

    assertThat(image).hasBinaryContent(new byte[CONTENT.length]);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "check",
        "srp list",
        "srp paths",
        "srp connect",
        "export --to yaml",
        "fuzz --seeds 1"
      })
  void aCommandThatLooksLeavesItAlone(String command) {
    Weft result = run(command, fabric);

    assertThat(result.status()).isZero();
    assertThat(result.err()).doesNotContain("expected");
    assertThat(image).hasBinaryContent(CONTENT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run --pcap",
        "run --report",
        "check --report",
        "export --to yaml --output",
        "fuzz -o"
      })
  void noOutputTakesItsPlace(String command) {
    Weft result = run(command, image.resolveSibling("link"), fabric);

    assertThat(result.err()).contains("is one of the fabric's own files");
    assertThat(result.status()).isEqualTo(2);
    assertThat(image).hasBinaryContent(CONTENT);
  }

  private static Weft run(String command, Path... files) {
    return Weft.run(Stream.concat(Stream.of(command.split(" ")), Stream.of(files)).toArray());
  }
}
