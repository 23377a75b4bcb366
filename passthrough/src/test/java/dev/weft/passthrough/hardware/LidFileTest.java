package dev.weft.passthrough.hardware;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.management.sm.LidBlock;
import dev.weft.topology.Lids;
import dev.weft.topology.input.InputException;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LidFileTest {
  @TempDir private Path folder;

  @Property(seed = "1", tries = 50)
  void whatIsWrittenReadsBack(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Map<Long, LidBlock> blocks = new HashMap<>();
    for (int i = random.nextInt(20); i > 0; i--) {
      int lmc = random.nextInt(8);
      blocks.put(
          random.nextLong(),
          new LidBlock((1 + random.nextInt(Lids.MAX_UNICAST >> lmc)) << lmc, lmc));
    }
    Path file = Files.createTempFile("weft", ".lids");
    try (Writer out = Files.newBufferedWriter(file)) {
      LidFile.write(blocks, out);
      out.flush();
      assertThat(LidFile.read(file)).isEqualTo(blocks);
    } finally {
      Files.delete(file);
    }
  }

  /** Users have files like this one, so it must always be read. */
  @Test
  void version1IsReadHoweverItWasSaved() throws IOException {
    String text =
        "\uFEFF# weft LID state, version 1 (Zürich)\r\n\r\n0x0002C90300A1B2C1\t0x0008 0x000b \r\n0x7 0x5 0x5";
    assertThat(LidFile.read(Files.writeString(folder.resolve("lids"), text)))
        .isEqualTo(Map.of(0x0002c90300a1b2c1L, new LidBlock(8, 2), 7L, new LidBlock(5, 0)));
  }

  @ParameterizedTest
  @CsvSource({
    "0x2 0x0005, expected a port GUID",
    "0x2 0x0005 0x0007, not 1",
    "0x2 0x0005 0x0004, not 1",
    "0x2 0xc000 0xc000, unicast",
    "0x1 0x0009 0x0009, twice",
    "'# weft LID state, version 2', newer weft",
    "'#  WEFT lid state, version  12', newer weft"
  })
  void aDamagedFileIsRefusedAndLeftAsItIs(String line, String cause) throws IOException {
    String text = "0x1 0x0001 0x0001\n" + line;
    Path file = Files.writeString(folder.resolve("lids"), text);

    assertThatThrownBy(() -> LidFile.kept(file, warning -> {}))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(file + ":2: ", cause);
    assertThat(file).hasContent(text);
  }

  @Test
  void utf16IsRead() throws IOException {
    Path file = Files.writeString(folder.resolve("lids"), "0x7 0x5 0x5", StandardCharsets.UTF_16);
    assertThat(LidFile.read(file)).isEqualTo(Map.of(7L, new LidBlock(5, 0)));
  }
}
