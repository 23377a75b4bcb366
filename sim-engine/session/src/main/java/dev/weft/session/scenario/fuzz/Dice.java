package dev.weft.session.scenario.fuzz;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** The choices that one seed makes. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  /** Both bounds are possible. */
  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  <T> Optional<T> pickIfAny(List<T> choices) {
    return choices.isEmpty() ? Optional.empty() : Optional.of(pick(choices));
  }

  /** Whole microseconds, with every order of magnitude about as likely as any other. */
  Duration time(Duration least, Duration most) {
    int leastUs = Math.toIntExact(least.toNanos() / 1_000);
    int mostUs = Math.toIntExact(most.toNanos() / 1_000);
    int ceilingUs =
        mostUs >> random.nextInt(Integer.SIZE - 1 - Integer.numberOfLeadingZeros(mostUs / leastUs));
    return Duration.ofNanos(1_000L * between(ceilingUs / 2, ceilingUs));
  }
}
