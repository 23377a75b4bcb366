package dev.weft.session.scenario;

import dev.weft.topology.input.InputException;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** A kind of expectation. The first of its keys marks it. */
public record CheckKind(Keys keys, BiFunction<Values, ScenarioPlan, Check> check) {
  public String mark() {
    return keys.all().get(0).name();
  }

  /** What is given beside the mark, as it was written. Refuses an expectation of nothing. */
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
