package dev.weft.topology.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.cli.Main;
import dev.weft.testing.Command;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFilesTest {
  @TempDir private Path folder;

  @Test
  void ifOneFileFailsNoneIsTouched() throws IOException {
    Path old = Files.writeString(folder.resolve("old"), "precious");
    Map<Path, OutputFiles.Content> files = new LinkedHashMap<>();
    files.put(old, out -> out.write("new"));
    files.put(
        folder.resolve("second"),
        out -> {
          out.write("half");
          throw new IOException("No space left on device");
        });

    assertThatThrownBy(() -> OutputFiles.write(files)).hasMessageContaining("No space");

    assertThat(old).hasContent("precious");
    assertThat(folder.toFile().list()).containsExactly("old");
  }

  @Test
  void aLinkToAFileThatIsYetToBeIsFollowed() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("later"));
    OutputFiles.write(Map.of(link, out -> out.write("new")));
    assertThat(folder.resolve("later")).hasContent("new");
  }

  @Test
  void aReplacedFileKeepsItsLinksAndItsPrivacy() throws IOException {
    Path real = Files.writeString(folder.resolve("real"), "old");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), real);

    OutputFiles.write(Map.of(link, out -> out.write("new")));

    assertThat(link).isSymbolicLink();
    assertThat(real).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-------");
  }

  @Test
  void aKilledRunsPartialFileGoesAndALiveOneStays() throws Exception {
    Path fabric =
        Files.writeString(
            folder.resolve("busy.yaml"),
            """
            hosts: {a: {}, b: {}}
            links: [a -- b]
            scenario: [traffic: {from: a, to: b, size: 1TiB}]
            """);
    Map<Path, OutputFiles.Content> other = Map.of(folder.resolve("other"), out -> out.write("x"));
    Process run =
        new ProcessBuilder(
                Command.jvm(Main.class, "run", fabric, "--pcap", folder.resolve("endless.pcap"))
                    .stream()
                    .map(Object::toString)
                    .toList())
            .start();
    try {
      while (run.isAlive() && partialFiles().stream().allMatch(file -> file.length() == 0)) {
        Thread.sleep(10);
      }
      OutputFiles.write(other);
      assertThat(partialFiles()).hasSize(1);
    } finally {
      run.destroyForcibly().waitFor();
    }
    assertThat(partialFiles()).hasSize(1);

    OutputFiles.write(other);

    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("busy.yaml", "other");
  }

  @Test
  void aFailedWriteNamesItsFile() {
    assertThatThrownBy(() -> OutputFiles.write(Map.of(Path.of("/dev/full"), out -> out.write("x"))))
        .hasMessageStartingWith("cannot write /dev/full: ");
  }

  private List<File> partialFiles() {
    return List.of(folder.toFile().listFiles((in, name) -> name.endsWith(".partial")));
  }
}
