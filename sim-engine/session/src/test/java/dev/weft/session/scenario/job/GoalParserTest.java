package dev.weft.session.scenario.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What GOAL text means, on a network where every message takes 1,000 ns. A ';' ends a line. */
class GoalParserTest {
  private static final int MESSAGE_NS = 1000;

  /** A random schedule, and the length of its critical path. */
  private record Sample(List<List<String>> blocks, long timeNs) {
    String text() {
      return IntStream.range(0, blocks.size())
          .mapToObj(rank -> "rank " + rank + " {;" + String.join(";", blocks.get(rank)) + ";};")
          .collect(Collectors.joining("", "num_ranks " + blocks.size() + ";", ""));
    }
  }

  private record Timed(String label, long startNs, long endNs) {}

  private static long rehearse(String text) throws IOException {
    return (long)
        GoalParser.parse(new StringReader(text.replace(';', '\n')), Location.of("f"))
            .value()
            .rehearse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      rank 0 {calc 5;calc 7} | 12
      rank 0 {calc 5;calc 7 cpu 1};rank 2 {calc 6} | 7
      rank 0 {a: calc 5;b: calc 7 cpu 1;b requires a} | 12
      rank 0 {c irequires b;b requires a;a: calc 5;b: calc 7;c: calc 9 cpu 1} | 14
      rank 0 {calc 5000;send 1b to 1};rank 1 {recv 1b from 0} | 5000
      rank 0 {a: calc 5000;b: send 1b to 1;b irequires a};rank 1 {recv 1b from 0} | 6000
      rank 0 {a: calc 5000;b: send 1b to 1 cpu 1;b irequires a};rank 1 {recv 1b from 0} | 5000
      rank 0 {a: send 0b to 1;b: calc 5;b requires a};rank 1 {recv 9b from 0 tag 0 cpu 3 nic 0} | 1005
      rank 0 {send 1b to 0;recv 1b from 0} | 1000
      rank 0 {a: calc 9;b: send 1b to 1 tag 1;b requires a;send 1b to 1 tag 2};rank 1 {r: recv 1b from 0 tag 1;recv 1b from 0 tag 2;c: calc 1;c requires r} | 1010
      rank 1 {a: calc 50;b: send 1b to 0 tag 1;b requires a};rank 2 {send 1b to 0 tag 2};rank 0 {a: recv 1b from -1 tag -1;b: calc 100;b requires a;recv 1b from -1 tag -1} | 1100
      rank 0 {a: calc 2000;b: recv 1b from 2 tag 4294967295;c: recv 2b from -1 tag 5;b requires a;c requires b};rank 1 {send 2b to 0 tag 5};rank 2 {send 1b to 0 tag 5} | 2000
      rank 0 {send 1b to 1;send 9b to 1};rank 1 {recv 1b from -1;recv 9b from 0} | 1000
      /* a;*b **/;rank 0;{ // c;\tl_1:send 8 b to 1 /**/ tag 12345678901\r;l_1: calc 1;};rank 1{recv 8b from 0 tag 12345678901}// d | 1000
      """)
  void eachStatementHasItsMeaning(String blocks, long timeNs) throws IOException {
    assertThat(rehearse("num_ranks 3;" + blocks)).isEqualTo(timeNs);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      rank 0 {;a: calc 1;b: calc 1;a requires b;b irequires a} | f:3: rank 0's calc waits for itself, in a cycle through lines 3 and 4
      rank 0 {;calc 1;a: calc 1;a irequires a} | f:4: rank 0's calc waits for itself, in a cycle through line 4
      rank 0 {r: recv 1b from 1;s: send 1b to 1;s requires r};rank 1 {r: recv 1b from -1;s: send 1b to 0;s requires r} | cycle through lines 2, 6, 5 and 3 of ranks 0 and 1
      rank 0 {a: calc 1;b: recv 1b from 1 tag 3;a requires b} | f:3: no send matches rank 0's recv from rank 1 with tag 3
      rank 0 {send 1b to 1};rank 1 {recv 1b from 0;recv 1b from -1 tag -1} | f:4: no send matches rank 1's recv from any rank with any tag
      rank 0 {send 1b to 1} | f:2: no recv matches rank 0's send to rank 1 with tag 0
      rank 0 {send 9b to 1};rank 1 {recv 8b from 0} | f:3: rank 1's recv from rank 0 with tag 0 has room for 8 bytes, but the send on line 2 brings 9
      rank 2 {} | f:2: there is no rank 2; num_ranks gives 0 to 1
      rank 0 {;send 1b to 7} | f:3: there is no rank 7
      rank 0 {a: calc 1};rank 1 {b: calc 1;b requires a} | f:4: rank 1 has no operation with the label 'a'
      rank 0 {a: calc 1;a: calc 1;b: calc 1;b requires a} | f:5: rank 0 has more than one operation with the label 'a'
      rank 0 {};rank 0 {} | f:3: rank 0 has a block already
      rank 0 {;calc 1 | f:2: the block of rank 0 is never closed
      rank 0 {;rank 1 {} | f:2: the block of rank 0 is never closed
      rank 0 {calc 1};/* rank 1 {;} | f:3: this comment is never closed
      rank 0 {} | f: the file has no send, recv or calc
      rank 0 {send 1b to -1} | f:2: only a recv can have the wildcard
      rank 0 {send 1b to 1 tag -1} | f:2: only a recv can have the wildcard
      rank 0 {send 1b to 1 nic 1} | f:2: there is no nic 1
      rank 0 {send 1kb to 1} | f:2: expected 'b', but found 'kb'
      rank 0 {send 1b from 1} | f:2: expected 'to', but found 'from'
      rank 0 {send 99999999999999999999b to 1} | f:2: expected a size in bytes
      rank 0 {calc 1.5} | f:2: expected nanoseconds
      rank 0 {calc -4} | but found '-4'
      rank 0 {calc 5us} | f:2: expected the end of the line, but found 'us'
      rank 0 {a: wait 5} | f:2: expected send, recv or calc, but found 'wait'
      rank 0 {a needs b} | f:2: expected ':', requires or irequires after the label 'a'
      calc 1 | f:2: expected 'rank', but found 'calc'
      """)
  void eachFaultIsNamedWithItsLine(String blocks, String message) {
    assertThatThrownBy(() -> rehearse("num_ranks 2;" + blocks))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({
    "'', the end of the file",
    "rank 0 {}, 'num_ranks'",
    "num_ranks 0, at least one rank",
    "num_ranks 9999999, '1,048,576'"
  })
  void theHeaderIsChecked(String text, String message) {
    assertThatThrownBy(() -> rehearse(text))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void longChainsAndQueuesNeedNoStack() throws IOException {
    String chain =
        IntStream.range(1, 50_000)
            .mapToObj(
                index ->
                    "r"
                        + index
                        + ": recv 1b from 1;r"
                        + index
                        + " requires r"
                        + (index - 1)
                        + ";calc 1;")
            .collect(Collectors.joining());

    assertThat(
            rehearse(
                "num_ranks 2;rank 0 {r0: calc 5000 cpu 1;"
                    + chain
                    + "};rank 1 {"
                    + "send 1b to 0;".repeat(49_999)
                    + "}"))
        .isEqualTo(49_999);
  }

  @Test
  void aFileThatNeverEndsIsRefusedAtTheLimit() {
    Reader endless =
        new Reader() {
          private String next = "num_ranks 1\nrank 0 {\n";

          @Override
          public int read(char[] into, int offset, int length) {
            int count = next.length();
            next.getChars(0, count, into, offset);
            next = "calc 1\n".repeat(1000);
            return count;
          }

          @Override
          public void close() {}
        };

    assertThatThrownBy(() -> GoalParser.parse(endless, Location.of("f")))
        .hasMessage("f:5000003: the file has more than the limit of 5,000,000 operations");
  }

  @Property(seed = "1", tries = 200)
  void aScheduleTakesTheTimeOfItsCriticalPath(@ForAll long seed) throws IOException {
    Sample sample = sample(new Random(seed));

    assertThat(rehearse(sample.text())).isEqualTo(sample.timeNs);
  }

  @Property(seed = "1", tries = 200)
  void aMessageThatLosesAnEndIsRefused(@ForAll long seed, @ForAll boolean isSend) {
    String text =
        sample(new Random(seed))
            .text()
            .replaceFirst((isSend ? "send" : "recv") + "[^;]*", "calc 1");

    assertThatThrownBy(() -> rehearse(text))
        .hasMessageContaining(isSend ? "no send matches" : "no recv matches");
  }

  @Property(seed = "1", tries = 500)
  void damagedTextRunsOrIsRefusedByItsName(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder(sample(random).text());
    String signs = "0123456789 ;{}:-/*bl\0";
    text.setCharAt(random.nextInt(text.length()), signs.charAt(random.nextInt(signs.length())));
    try {
      assertThat(rehearse(text.toString())).isPositive();
    } catch (InputException e) {
      assertThat(e).hasMessageStartingWith("f:");
    }
  }

  /** Each operation has a CPU of its own, and each message a tag. The first is a message. */
  private static Sample sample(Random random) {
    int ranks = 1 + random.nextInt(5);
    List<List<String>> blocks = Stream.<List<String>>generate(ArrayList::new).limit(ranks).toList();
    List<List<Timed>> done = Stream.<List<Timed>>generate(ArrayList::new).limit(ranks).toList();
    for (int id = 0, count = 1 + random.nextInt(30); id < count; id++) {
      int rank = random.nextInt(ranks);
      long startNs = depend("l" + id, done.get(rank), blocks.get(rank), random);
      if (id > 0 && random.nextBoolean()) {
        int nanos = random.nextInt(3000);
        blocks.get(rank).add("l%d: calc %d cpu %d".formatted(id, nanos, 1 + id));
        done.get(rank).add(new Timed("l" + id, startNs, startNs + nanos));
      } else {
        int to = random.nextInt(ranks);
        long postNs = depend("r" + id, done.get(to), blocks.get(to), random);
        blocks.get(rank).add("l%d: send 8b to %d tag %1$d".formatted(id, to));
        blocks
            .get(to)
            .add("r%d: recv 8b from %d tag %1$d".formatted(id, random.nextBoolean() ? rank : -1));
        done.get(rank).add(new Timed("l" + id, startNs, startNs + MESSAGE_NS));
        done.get(to).add(new Timed("r" + id, postNs, Math.max(postNs, startNs + MESSAGE_NS)));
      }
    }
    blocks.forEach(block -> Collections.shuffle(block, random));
    return new Sample(
        blocks, done.stream().flatMap(List::stream).mapToLong(Timed::endNs).max().orElseThrow());
  }

  /** Adds some dependencies, and returns when they are met. */
  private static long depend(String label, List<Timed> earlier, List<String> block, Random random) {
    long readyNs = 0;
    for (int left = earlier.isEmpty() ? 0 : random.nextInt(3); left > 0; left--) {
      Timed other = earlier.get(random.nextInt(earlier.size()));
      boolean needsEnd = random.nextBoolean();
      block.add(label + (needsEnd ? " requires " : " irequires ") + other.label);
      readyNs = Math.max(readyNs, needsEnd ? other.endNs : other.startNs);
    }
    return readyNs;
  }
}
