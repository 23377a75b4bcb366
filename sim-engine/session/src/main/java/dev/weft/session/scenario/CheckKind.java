package dev.weft.session.scenario;

import dev.weft.topology.input.InputException;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** A kind of expectation. Its first key, the mark, tells it from the other kinds. */
public record CheckKind(Keys keys, BiFunction<Values, ScenarioPlan, ExpectationCheck> check) {
  public String mark() {
    return keys.all().get(0).name();
  }

  /** The other keys and their values, as written. There must be at least one. */
  public String demands(Values values) {
    List<Key<?>> others = keys.all().stream().skip(1).toList();
    List<String> given =
        others.stream()
            .flatMap(key -> values.get(key).map(value -> key.name() + " " + words(value)).stream())
            .toList();
    if (given.isEmpty()) {
      throw new InputException(
          values.location(),
          "nothing is expected; add one of "
              + others.stream().map(Key::name).collect(Collectors.joining(", ")));
    }
    return String.join(", ", given);
  }

  private static String words(Object value) {
    return (value instanceof Located<?> name ? name.value() : value).toString();
  }
}
