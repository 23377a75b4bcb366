package dev.weft.passthrough.guest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuestMemoryTest {
  private static final int SIZE = 4096;
  private static final int KEY = 0x8000_0105;
  private static final long BASE = 0xFFFF_8880_0000_0010L;

  @Property(seed = "1", tries = 100)
  void aKeyLeadsThroughScatteredPagesToTheRightBytes(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    byte[] ram = new byte[SIZE];
    random.nextBytes(ram);
    List<GuestMemory.Extent> pages =
        Stream.generate(
                () -> new GuestMemory.Extent(random.nextInt(SIZE - 100), random.nextInt(100)))
            .limit(8)
            .toList();
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    pages.forEach(page -> joined.write(ram, (int) page.address(), (int) page.length()));
    int offset = random.nextInt(joined.size());
    int length = random.nextInt(joined.size() - offset + 1);
    Path file = Files.write(Files.createTempFile("weft", "ram"), ram);
    try (GuestMemory memory = new GuestMemory(file)) {
      Files.delete(file);
      KeyTable keys = new KeyTable(memory, List.of());
      keys.register(new KeyTable.Grant(KEY, 1, 0), BASE, pages);
      byte[] read = new byte[length];

      keys.buffer(sge(BASE + offset, length, KEY), 1, 1, false).orElseThrow().read(read);

      assertThat(read).isEqualTo(Arrays.copyOfRange(joined.toByteArray(), offset, offset + length));
      assertThat(keys.buffer(sge(BASE + offset, joined.size() - offset + 1, KEY), 1, 1, false))
          .isEmpty();
    }
  }

  @Test
  void aBufferNeedsItsKeyDomainAndRights(@TempDir Path folder) throws IOException {
    try (GuestMemory memory = new GuestMemory(Files.write(folder.resolve("ram"), new byte[SIZE]))) {
      KeyTable keys = new KeyTable(memory, List.of());
      KeyTable.Grant readOnly = new KeyTable.Grant(KEY, 1, 0);
      keys.registerAll(readOnly);

      assertThat(keys.buffer(sge(0, SIZE, KEY), 1, 1, false)).isPresent();
      assertThat(keys.buffer(sge(0, SIZE, GuestProtocol.DMA_LKEY), 1, 2, true)).isPresent();
      assertThat(
              List.of(
                  keys.buffer(sge(0, 1, KEY), 1, 1, true),
                  keys.buffer(sge(0, 1, KEY), 1, 2, false),
                  keys.buffer(sge(0, 1, KEY + 1), 1, 1, false),
                  keys.buffer(sge(SIZE, 1, GuestProtocol.DMA_LKEY), 1, 1, false),
                  keys.buffer(sge(-1, 1, GuestProtocol.DMA_LKEY), 1, 1, false)))
          .allMatch(Optional::isEmpty);
      assertThat(keys.register(readOnly, 0, List.of())).isFalse();
      assertThat(
              List.of(
                  keys.invalidate(KEY + 1, 1), keys.invalidate(KEY, 2), keys.invalidate(KEY, 1)))
          .containsExactly(false, false, true);
      assertThat(keys.buffer(sge(0, 1, KEY), 1, 1, false)).isEmpty();
    }
  }

  private static ByteBuffer sge(long address, int length, int key) {
    return ByteBuffer.allocate(16).putLong(address).putInt(length).putInt(key).flip();
  }
}
