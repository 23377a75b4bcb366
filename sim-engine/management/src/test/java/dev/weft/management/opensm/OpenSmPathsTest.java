package dev.weft.management.opensm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Located;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenSmPathsTest {
  @TempDir private Path root;

  @ParameterizedTest
  @CsvSource({
    "etc/sm, etc/other/p.conf, etc/other/p.conf etc/sm/p.conf, etc/other/p.conf,",
    "copy, etc/sm/p.conf, etc/sm/p.conf copy/p.conf, copy/p.conf,",
    "copy, etc/sm/p.conf, etc/sm/p.conf, , this machine's own",
    "copy, home/p.conf, home/p.conf copy/p.conf, home/p.conf,",
    "copy, home/p.conf, copy/p.conf, copy/p.conf,",
    "copy, home/p.conf, copy/q.conf, , no such file"
  })
  void aCopyNeverReadsTheMachinesOwnFiles(
      String folder, String named, String present, String found, String warning)
      throws IOException {
    for (String file : (present + " " + folder + "/opensm.conf").split(" ")) {
      Files.createDirectories(root.resolve(file).getParent());
      Files.createFile(root.resolve(file));
    }
    Location at = Location.of(root.resolve(folder).resolve("opensm.conf").toString());
    List<String> warnings = new ArrayList<>();

    assertThat(
            OpenSmPaths.find(
                new Located<>(root.resolve(named).toString(), at),
                List.of(root.resolve("etc")),
                warnings::add))
        .isEqualTo(Optional.ofNullable(found).map(root::resolve));
    assertThat(warnings).hasSize(warning == null ? 0 : 1).allMatch(text -> text.contains(warning));
  }
}
