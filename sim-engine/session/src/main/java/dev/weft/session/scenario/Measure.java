package dev.weft.session.scenario;

import dev.weft.topology.text.Units;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * One figure that can be expected, and how to put a value of it into words.
 *
 * @param exists a figure that does not yet, such as the latency of nothing, meets no bound
 */
public record Measure<T>(
    Key<QuantityBound> key,
    ToLongFunction<T> value,
    LongFunction<String> words,
    Predicate<T> exists) {
  public static <T> Measure<T> count(String name, String help, ToLongFunction<T> value) {
    return new Measure<>(
        new Key<>(name, QuantityBound.COUNT, help), value, Long::toString, figures -> true);
  }

  /** In nanoseconds. */
  public static <T> Measure<T> time(String name, String help, ToLongFunction<T> value) {
    return new Measure<>(
        new Key<>(name, QuantityBound.TIME, help), value, Units::time, figures -> true);
  }

  /** In kilobits a second. */
  public static <T> Measure<T> rate(String name, String help, ToLongFunction<T> value) {
    return new Measure<>(
        new Key<>(name, QuantityBound.DATA_RATE, help),
        value,
        kbps -> Units.gbps((double) kbps / 1e6),
        figures -> true);
  }

  /** The keys of an expectation, and then those of its figures. */
  public static <T> Keys addKeys(Keys keys, List<Measure<T>> measures) {
    return keys.extend(keys.what(), measures.stream().map(Measure::key).toArray(Key<?>[]::new));
  }

  /** The same figure, which exists only once the condition holds. */
  public Measure<T> once(Predicate<T> condition) {
    return new Measure<>(key, value, words, condition);
  }

  /** Whether a value meets the expectation's bound, if it gives one. */
  public boolean admits(Values values, long figure) {
    return bound(values).map(bound -> bound.admits(figure)).orElse(true);
  }

  public Optional<Comparison> bound(Values values) {
    return values.get(key).map(QuantityBound::comparison);
  }

  /** How the figure misses the bound that an expectation gives it, if it does. */
  public Optional<String> fault(T figures, Values values) {
    if (values.has(key) && !exists.test(figures)) {
      return Optional.of("there is no " + key.name() + " yet");
    }
    long actual = value.applyAsLong(figures);
    return values
        .get(key)
        .filter(bound -> !bound.comparison().admits(actual))
        .map(bound -> key.name() + " is " + words.apply(actual));
  }
}
