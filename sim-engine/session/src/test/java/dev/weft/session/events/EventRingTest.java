package dev.weft.session.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.management.event.Event;
import dev.weft.management.event.NodeId;
import dev.weft.management.event.Progress;
import dev.weft.session.result.TimelineEntry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;

class EventRingTest {
  private static final int MORE_THAN_A_RING = 20_000;

  private static final class Recorder implements EventConsumer, Progress {
    final List<Long> seen = new ArrayList<>();
    final Set<Thread> threads = new HashSet<>();

    @Override
    public void onEvent(long timeNs, String source, Event event) {
      seen.add(timeNs);
      threads.add(Thread.currentThread());
    }

    @Override
    public void report(String stage, int done, int total) {
      seen.add((long) done);
    }
  }

  @Test
  void eachConsumerReadsEverythingInOrderOnItsOwnThread() {
    Recorder one = new Recorder();
    Recorder other = new Recorder();
    try (EventRing ring = new EventRing(List.of(one, other))) {
      for (int i = 0; i < MORE_THAN_A_RING; i++) {
        if (i % 3 == 0) {
          ring.report("stage", i, MORE_THAN_A_RING);
        } else {
          ring.emit(i, "test", names -> "text");
        }
      }
      ring.flush();
      assertThat(one.seen)
          .isEqualTo(other.seen)
          .isEqualTo(LongStream.range(0, MORE_THAN_A_RING).boxed().toList());
      assertThat(one.threads)
          .doesNotContainAnyElementsOf(other.threads)
          .doesNotContain(Thread.currentThread());
    }
  }

  @Test
  void aConsumerThatFailsHoldsUpNobodyAndIsReported() {
    Recorder sound = new Recorder();
    EventConsumer faulty =
        new EventConsumer() {
          @Override
          public void onEvent(long timeNs, String source, Event event) {
            throw new ArithmeticException();
          }
        };
    try (EventRing ring = new EventRing(List.of(faulty, sound))) {
      LongStream.range(0, MORE_THAN_A_RING)
          .forEach(time -> ring.emit(time, "test", names -> "text"));
      assertThatThrownBy(ring::flush).hasCauseInstanceOf(ArithmeticException.class);
      assertThat(sound.seen).hasSize(MORE_THAN_A_RING);
    }
  }

  @Test
  void noSentenceIsMadeThatNobodyReads() {
    AtomicInteger sentences = new AtomicInteger();
    Timeline timeline = new Timeline();
    try (EventRing ring = new EventRing(List.of(timeline, new Journal(NodeId::description)))) {
      ring.emit(7, "test", names -> "sentence " + sentences.incrementAndGet());
    }
    assertThat(sentences).hasValue(0);
    assertThat(timeline.inWords(2, NodeId::description))
        .extracting(TimelineEntry::timeNs, TimelineEntry::text)
        .containsExactly(Tuple.tuple(5L, "sentence 1"));
  }

  @Test
  void closingEndsTheThreadsEvenAtOnce() throws InterruptedException {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    for (int i = 0; i < 200; i++) {
      new EventRing(List.of(new Recorder())).close();
    }
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!before.contains(thread) && thread.getName().equals("weft-events")) {
        thread.join(60_000);
        assertThat(thread.isAlive()).isFalse();
      }
    }
  }
}
