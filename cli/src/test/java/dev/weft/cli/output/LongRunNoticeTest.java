package dev.weft.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

class LongRunNoticeTest {
  /** What is said in the first ten seconds, if so many thousandths are done after each. */
  private static List<String> said(String stage, IntUnaryOperator doneAfter) {
    List<String> warnings = new ArrayList<>();
    AtomicLong clockNs = new AtomicLong();
    LongRunNotice notice =
        new LongRunNotice((name, done, total) -> {}, warnings::add, clockNs::get);
    for (int second = 0; second < 10; second++) {
      clockNs.set(TimeUnit.SECONDS.toNanos(second));
      notice.report(stage, doneAfter.applyAsInt(second), 1000);
    }
    return warnings;
  }

  @Test
  void aLongRunGetsOneEstimateThatNamesTheFlag() {
    assertThat(said("Traffic", second -> 2 * second))
        .singleElement()
        .asString()
        .contains("about 8 minutes", "--fast");
  }

  @Test
  void aRunThatShowsNoProgressGetsALowerBound() {
    assertThat(said("Traffic", second -> 0))
        .singleElement()
        .asString()
        .contains("more than 66 minutes");
  }

  @Test
  void nothingIsSaidOfAShortRunOrOfASweep() {
    assertThat(said("Traffic", second -> 20 * second)).isEmpty();
    assertThat(said("Writing tables", second -> 0)).isEmpty();
  }
}
