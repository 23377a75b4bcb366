package dev.weft.topology.file;

import static dev.weft.topology.file.Fabrics.links;
import static dev.weft.topology.file.Fabrics.node;
import static dev.weft.topology.file.YamlReaderTest.STORAGE_LAB;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.testing.PlainFiles;
import dev.weft.topology.input.InputException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FabricFilesTest {
  @TempDir Path folder;

  @Test
  void byteOrderMarkAndCrlfChangeNothing() throws IOException {
    FabricFile clean = read(write("lab.yaml", STORAGE_LAB));

    assertThat(read(write("lab.yaml", "\uFEFF" + STORAGE_LAB.replace("\n", "\r\n"))))
        .isEqualTo(clean);
    assertThat(read(Files.writeString(folder.resolve("lab.yaml"), STORAGE_LAB, UTF_16)))
        .isEqualTo(clean);
  }

  @Test
  void strayLatin1BytesCostOnlyThemselves() throws IOException {
    String full = "\u00fc".repeat(64);
    String yaml = "hosts:\n  h: {description: " + full + "} # Z\u00fcrich";
    FabricFile fabric = read(Files.writeString(folder.resolve("site.v2.yml"), yaml, ISO_8859_1));

    assertThat(fabric.name()).isEqualTo("site.v2");
    assertThat(node(fabric, "h/mlx5_0").description()).isEqualTo("_".repeat(64));
    assertThat(fabric.warnings()).singleElement().asString().contains(":2: bytes that are not");
  }

  @Test
  void readsAPipe() throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    CompletableFuture<FabricFile> reading = CompletableFuture.supplyAsync(() -> read(pipe));
    Files.writeString(pipe, STORAGE_LAB);

    assertThat(reading.get().topology().links()).hasSize(12);
  }

  @Test
  void refusesWhatIsNotText() throws IOException {
    Path gzip = folder.resolve("lab.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(gzip))) {
      out.write(STORAGE_LAB.getBytes(ISO_8859_1));
    }
    Path huge = folder.resolve("huge");
    try (RandomAccessFile sparse = new RandomAccessFile(huge.toFile(), "rw")) {
      sparse.setLength(TextFile.MAX_BYTES + 1L);
    }

    byte[] packed = Files.readAllBytes(gzip);
    assertRefused(
        Files.write(gzip, Arrays.copyOf(packed, packed.length - 1)), "the gzip file is cut off");
    assertRefused(Files.writeString(folder.resolve("wide"), STORAGE_LAB, UTF_16LE), "UTF-16");
    assertRefused(write("tar", "\0".repeat(257) + "ustar"), "a tar archive");
    assertRefused(write("zip", "PK\3\4\0"), "a zip archive");
    assertRefused(huge, "limit of 256 MB");
    assertRefused(write("blank", "\uFEFF \n"), "the file is empty");
    assertRefused(folder.resolve("absent"), "no such file");
    assertRefused(folder, "a folder");
  }

  @Test
  void layersAFileOnAnImportedCapture() throws IOException {
    write(
        "site/real.yaml",
        """
        Switch 8 "sw"
        [1] "h"[1]

        Hca 1 "h"
        [1] "sw"[1]
        """);
    String yaml = "import: real.yaml\nhosts: {extra: {}}\nlinks: extra -- sw";

    assertThat(links(read(write("site/plan.yaml", yaml))))
        .hasSize(2)
        .last()
        .asString()
        .startsWith("sw:2 extra/mlx5_0:1");
  }

  @Test
  void changesImportedNodesAndLinks() throws IOException {
    write("lab.yaml", STORAGE_LAB + "origin: node03");
    FabricFile fabric =
        read(
            write(
                "upgrade.yaml",
                """
                import: lab.yaml
                defaults: {mtu: 2048, rate: 4xXDR}
                switches:
                  leaf2: {rate: 4xNDR}
                hosts:
                  node05,io1: {rate: 4xNDR}
                  node01: {rate: 4xEDR}
                links:
                  - {ends: "spine1:1 -- leaf1:40", rate: 1xHDR}
                sm: {host: node02}
                """));

    assertThat(links(fabric))
        .hasSize(12)
        .contains(
            "leaf1:1 node01/mlx5_0:1 4xEDR 2048",
            "leaf1:40 spine1:1 1xHDR 2048",
            "leaf2:1 node05/mlx5_0:1 4xNDR 2048",
            "leaf2:2 node06/mlx5_0:1 4xHDR 2048",
            "leaf2:9 io1/mlx5_0:2 1xSDR 2048");
    assertThat(fabric.name()).isEqualTo("upgrade");
    assertThat(fabric.topology().name(fabric.topology().origin())).isEqualTo("node03/mlx5_0:1");
    assertThat(fabric.sections().get("sm").location().source()).endsWith("upgrade.yaml");
    assertThat(fabric.sections().get("scenario").location().source()).endsWith("lab.yaml");
    assertThat(fabric.warnings()).singleElement().asString().contains("keep their own rate");
  }

  @Test
  void refusesBadImports() throws IOException {
    write("lab.yaml", STORAGE_LAB);
    write("b.yaml", "import: ./a.yaml");
    for (int i = 0; i < 40; i++) {
      write("deep" + i, "import: deep" + (i + 1));
    }

    assertRefused(write("a.yaml", "import: b.yaml"), "b.yaml:1: the imports form a circle");
    assertRefused(write("c.yaml", "\nimport: nowhere"), "c.yaml:2: there is no file");
    assertRefused(folder.resolve("deep0"), "limit of 32");
    assertRefused(
        write("d.yaml", "import: lab.yaml\nlinks: leaf1:1 -- leaf2"),
        "d.yaml:2: port leaf1:1 is cabled twice");
  }

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static FabricFile read(Path file) {
    return PlainFiles.read(file, Fabrics.SECTIONS);
  }

  private static void assertRefused(Path file, String cause) {
    assertThatThrownBy(() -> read(file))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aFullGeneratedSwitchSaysHowToGetPorts() {
    String file = "generate: {rail: {hosts: 32}}\nhosts:\n  io[1-3]:\nlinks: io[1-3] -- leaf01\n";
    String remedy = "switches: {leaf01: {ports: 67}}";

    assertThatThrownBy(() -> PlainFiles.parse(file, "gpus", Set.of()))
        .hasMessageContaining("as in '" + remedy + "'");
    assertThat(PlainFiles.parse(file + remedy, "gpus", Set.of()).topology().links())
        .hasSize(2 * 256 + 3);
  }
}
