package dev.weft.simulator.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelTest {
  private static final long LOOKAHEAD_PS = 125_000;

  private record Stamp(long timePs, int source, int count) {}

  /** Devices that pass many tokens around at random, and keep a digest of all that they see. */
  private static final class Swarm {
    private final Scheduler[] devices = new Scheduler[64];
    private final long[] digests = new long[devices.length];
    private final List<Long> seenBySoftware = new ArrayList<>();

    private final class Token extends CalendarEntry {
      private int at;

      @Override
      protected void fire() {
        Scheduler device = devices[at];
        long digest = digests[at] = HashCommon.mix(digests[at] * 31 + device.nowPs() + order);
        if (digest % 5_000 == 0) {
          device.software(LOOKAHEAD_PS, Swarm.this::look);
        }
        at = (int) (digest >>> 58);
        // Few distinct delays, so that there are many ties.
        device.send(
            devices[at].deviceGroup(), device.nowPs() + LOOKAHEAD_PS + (digest & 3) * 25_000, this);
      }
    }

    private void look() {
      seenBySoftware.add((long) Arrays.hashCode(digests));
      digests[seenBySoftware.size() % digests.length]++;
    }

    long run(int threads, int tokens, long forPs) {
      try (Engine engine = new Engine(threads, LOOKAHEAD_PS)) {
        Arrays.setAll(devices, i -> engine.newScheduler(i % threads));
        engine.perform(
            done -> {
              IntStream.range(0, tokens).forEach(i -> devices[0].at(i % 7, new Token()));
              engine.newSoftwareScheduler().software(forPs, () -> done.accept(""));
            });
        look();
        return engine.sharedWindows();
      }
    }
  }

  @Property(seed = "1", tries = 30)
  void eventsRunByTimeThenSourceThenCount(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 24) int delayBits) {
    Random random = new Random(seed);
    Shard shard = new Shard(0);
    DeviceGroups homes = new DeviceGroups(1, shard);
    List<Scheduler> sources =
        IntStream.range(0, 5).mapToObj(id -> new Scheduler(homes, 0)).toList();
    List<Stamp> scheduled = new ArrayList<>();
    List<Stamp> ran = new ArrayList<>();
    for (int count = 0; count < 1_000; count++) {
      long delayPs = 1 + random.nextInt(1 << delayBits);
      Stamp stamp = new Stamp(shard.nowPs + delayPs, random.nextInt(5), count);
      scheduled.add(stamp);
      sources
          .get(stamp.source)
          .after(delayPs, () -> ran.add(new Stamp(shard.nowPs, stamp.source, stamp.count)));
      if (random.nextInt(3) != 0) {
        shard.step(Shard.NEVER);
      }
    }
    while (shard.step(Shard.NEVER)) {
      assertThat(shard.firstTimePs()).isGreaterThanOrEqualTo(shard.nowPs);
    }

    scheduled.sort(
        Comparator.comparingLong(Stamp::timePs)
            .thenComparingInt(Stamp::source)
            .thenComparingInt(Stamp::count));
    assertThat(ran).isEqualTo(scheduled);
  }

  /** The larger swarm sends more in one window than a ring holds. */
  @ParameterizedTest
  @CsvSource({"2, 1000, 400", "4, 1000, 400", "3, 40000, 12"})
  void threadsChangeNothingThatDevicesOrSoftwareSee(int threads, int tokens, int windows) {
    Swarm alone = new Swarm();
    Swarm shared = new Swarm();

    assertThat(alone.run(1, tokens, windows * LOOKAHEAD_PS)).isZero();
    assertThat(shared.run(threads, tokens, windows * LOOKAHEAD_PS)).isPositive();

    assertThat(shared.seenBySoftware).hasSizeGreaterThan(20).isEqualTo(alone.seenBySoftware);
  }

  @Test
  void fewEventsAreNotShared() {
    assertThat(new Swarm().run(2, 20, 2_000 * LOOKAHEAD_PS)).isZero();
  }

  @Test
  void timeEndsAfter106Days() {
    Shard shard = new Shard(0);
    Scheduler source = new Scheduler(new DeviceGroups(1, shard), 0);
    source.after(TimeUnit.DAYS.toNanos(106) * Picos.NANOSECOND, () -> {});
    shard.step(Shard.NEVER);

    assertThatThrownBy(() -> source.after(TimeUnit.DAYS.toNanos(1) * Picos.NANOSECOND, () -> {}))
        .hasMessageContaining("106 days");
  }

  @Test
  void aComputationEndsAtItsSimulatedTimeHoweverLongItTakes() {
    CompletableFuture<String> slowResult = new CompletableFuture<>();
    List<String> log = new ArrayList<>();
    try (Engine engine = new Engine(2, LOOKAHEAD_PS)) {
      Scheduler source = engine.newScheduler(0);
      long endPs =
          engine.perform(
              done -> {
                engine.compute(source, 50, slowResult::join, log::add);
                engine.compute(source, 70, () -> "quick", log::add);
                source.software(40, () -> slowResult.completeAsync(() -> "slow"));
                source.software(60, () -> log.add("timer"));
                source.software(80, () -> done.accept(source.nowPs()));
                source.software(90, () -> log.add("after the command"));
              });

      assertThat(endPs).isEqualTo(80);
      assertThat(engine.<List<String>>perform(done -> done.accept(List.copyOf(log))))
          .containsExactly("slow", "timer", "quick");
    }
  }

  @Test
  void failuresReachTheCaller() {
    try (Engine engine = new Engine(1, LOOKAHEAD_PS)) {
      Supplier<String> failing =
          () -> {
            throw new ArithmeticException("in a worker");
          };

      assertThatThrownBy(
              () ->
                  engine.<String>perform(
                      done -> engine.compute(engine.newScheduler(0), 1, failing, done)))
          .isInstanceOf(ArithmeticException.class);
      assertThatThrownBy(() -> engine.perform(done -> {}))
          .hasMessageContaining("ran out of events");
    }
  }

  @Test
  void soDoesAFailureOnAnotherShard() {
    try (Engine engine = new Engine(2, LOOKAHEAD_PS)) {
      Scheduler device = engine.newScheduler(1);

      assertThatThrownBy(
              () ->
                  engine.perform(
                      done -> {
                        IntStream.range(0, 20_000).forEach(i -> device.after(i, () -> {}));
                        device.after(5 * LOOKAHEAD_PS, () -> device.software(1, () -> {}));
                      }))
          .hasMessageStartingWith("shard 1 failed")
          .rootCause()
          .hasMessageContaining("within this window");
    }
  }

  @Test
  void anAssertionOnAnotherShardIsNamedThoughOthersHaveRunAhead() {
    try (Engine engine = new Engine(2, LOOKAHEAD_PS)) {
      Scheduler ahead = engine.newScheduler(0);
      Scheduler failing = engine.newScheduler(1);
      engine.shareAlways(true);
      failing.after(
          1,
          () -> {
            throw new AssertionError("credits");
          });
      failing.after(2, () -> {});
      ahead.after(3, () -> {});

      assertThatThrownBy(() -> engine.perform(done -> {}))
          .hasMessage("shard 1 failed: java.lang.AssertionError: credits");
    }
  }
}
