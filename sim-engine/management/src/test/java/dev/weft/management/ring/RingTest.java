package dev.weft.management.ring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RingTest {
  private static final int MORE_THAN_A_RING = 5_000;

  @Test
  void anInboxKeepsEachProducersOrder() {
    Inbox inbox = new Inbox();
    List<List<Integer>> seen = List.of(new ArrayList<>(), new ArrayList<>());
    for (List<Integer> list : seen) {
      new Thread(() -> numbers().forEach(number -> inbox.post(() -> list.add(number)))).start();
    }
    while (seen.get(0).size() + seen.get(1).size() < 2 * MORE_THAN_A_RING) {
      inbox.awaitAndDrain();
    }
    assertThat(seen).containsExactly(numbers(), numbers());
  }

  private static List<Integer> numbers() {
    return IntStream.range(0, MORE_THAN_A_RING).boxed().toList();
  }
}
