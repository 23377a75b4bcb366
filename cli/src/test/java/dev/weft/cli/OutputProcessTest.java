package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Command;
import dev.weft.testing.Project;
import dev.weft.topology.output.OutputFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Outputs as whole processes write them. */
class OutputProcessTest {
  @TempDir private Path folder;

  @Test
  void standardOutputByItsNameIsAddedToAndNotReplaced() throws IOException {
    Path log = Files.writeString(folder.resolve("log"), "precious\n");
    Command.of("sh", "-c", "\"$0\" gen torus -o /dev/stdout >> log", Project.ROOT.resolve("weft"))
        .in(folder)
        .timeout(Duration.ofMinutes(10))
        .run()
        .outOrFail();
    assertThat(log).content().startsWith("precious\nversion: 1");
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

  private List<File> partialFiles() {
    return List.of(folder.toFile().listFiles((in, name) -> name.endsWith(".partial")));
  }
}
