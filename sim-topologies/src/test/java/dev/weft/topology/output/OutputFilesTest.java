package dev.weft.topology.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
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
  void aFailedWriteNamesItsFile() {
    assertThatThrownBy(() -> OutputFiles.write(Map.of(Path.of("/dev/full"), out -> out.write("x"))))
        .hasMessageStartingWith("cannot write /dev/full: ");
  }
}
