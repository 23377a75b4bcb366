package dev.weft.session.events;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.event.Event;
import dev.weft.management.event.NodeId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class JournalTest {
  @Property(seed = "1")
  void aSearchCountsWhatARegularExpressionFinds(@ForAll long seed) {
    Random random = new Random(seed);
    Journal journal = new Journal(NodeId::description);
    List<String> lines = new ArrayList<>();
    List<LineSearch> open = new ArrayList<>();
    for (int turn = 0; turn < 100; turn++) {
      lines.add(text(random, "ab", 20));
      journal.onEvent(lines.size() / 2, "test", saying(lines.get(turn)));
      if (random.nextBoolean()) {
        open.add(journal.open(text(random, "aaabbb*", 9)));
      } else if (!open.isEmpty() && random.nextBoolean()) {
        journal.close(open.remove(random.nextInt(open.size())));
      }
    }
    for (LineSearch search : open) {
      int since = random.nextInt(50);
      Pattern pattern = Pattern.compile(search.pattern().replace("*", ".*"));
      assertThat(search.countSince(since))
          .isEqualTo(
              IntStream.range(0, lines.size())
                  .filter(
                      line -> (line + 1) / 2 >= since && pattern.matcher(lines.get(line)).find())
                  .count());
    }
  }

  @Test
  void aLineMeetsFewOfManySearches() {
    SearchIndex index = new SearchIndex();
    for (int host = 0; host < 20_000; host++) {
      index.add(new LineSearch("link down: node" + host + "/mlx5_0", 0));
    }
    Set<String> met = new HashSet<>();

    index.forEachCandidate("link down: node12345/mlx5_0:1", search -> met.add(search.pattern()));

    assertThat(met).contains("link down: node12345/mlx5_0").hasSizeLessThan(50);
  }

  @Test
  void aLateSearchKnowsWhatItCannotSee() {
    Journal journal = new Journal(NodeId::description);
    for (int time = 0; time <= Journal.LINES_KEPT; time++) {
      journal.onEvent(time, "test", saying("line"));
    }

    LineSearch search = journal.open("line");

    assertThat(search.isCompleteSince(0)).isFalse();
    assertThat(search.isCompleteSince(1)).isTrue();
    assertThat(search.countSince(1)).isEqualTo(Journal.LINES_KEPT);
  }

  private static Event saying(String text) {
    return names -> text;
  }

  private static String text(Random random, String letters, int longest) {
    return random
        .ints(random.nextInt(longest + 1), 0, letters.length())
        .mapToObj(index -> letters.substring(index, index + 1))
        .collect(Collectors.joining());
  }
}
