package dev.weft.management.partition;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.UniqueElements;
import org.junit.jupiter.api.Test;

class PKeyLayoutTest {
  @Test
  void aFreedIndexIsUsedLast() {
    char[] held = {0xFFFF, 0x8001, 0x0002, 0};

    assertThat(PKeyLayout.arrange(held, List.of(0x7FFF, 0x8002, 3)))
        .containsExactly((char) 0x7FFF, (char) 0, (char) 0x8002, (char) 3);
    assertThat(PKeyLayout.arrange(held, List.of(0x7FFF, 0x8002, 3, 4)))
        .containsExactly((char) 0x7FFF, (char) 4, (char) 0x8002, (char) 3);
  }

  @Property(seed = "1", tries = 500)
  void theTableHasJustTheKeysAndNoneMovesButForIndex0(
      @ForAll @Size(8) List<@IntRange(max = 12) Integer> before,
      @ForAll @Size(min = 1, max = 8) @UniqueElements
          List<@IntRange(min = 1, max = 12) Integer> keys) {
    char[] held = new char[before.size()];
    IntStream.range(0, held.length).forEach(i -> held[i] = (char) before.get(i).intValue());

    char[] table = PKeyLayout.arrange(held, keys);

    assertThat(new String(table).chars().filter(key -> key != 0))
        .containsExactlyInAnyOrderElementsOf(keys)
        .startsWith(keys.get(0));
    for (int key : keys.subList(1, keys.size())) {
      int index = new String(held).indexOf(key, 1);
      assertThat(index < 0 || table[index] == key).as("key %d stays", key).isTrue();
    }
    assertThat(PKeyLayout.arrange(table, keys)).isEqualTo(table);
  }
}
