package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuestRawDiskTest {
  @Test
  void aWriteThatFailsAfterTheCommandHasEndedIsReported(@TempDir Path folder) throws IOException {
    Path file = Weft.example("linux-host.yaml");
    Object[] script = Guest.script("lost-raw-write", Weft.ok("srp", "list", "-c", file).strip());

    Command.Result result =
        Guest.exec(
                folder,
                Stream.concat(Stream.of(file, "--on", "client", "--"), Stream.of(script)).toArray())
            .run();

    assertThat(result.out()).contains("written");
    assertThat(result.err()).contains("its disks failed the writes");
    assertThat(result.status()).isEqualTo(3);
  }
}
