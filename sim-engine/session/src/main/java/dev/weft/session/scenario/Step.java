package dev.weft.session.scenario;

import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * A step of a scenario as it was written. Its names mean something only in a {@link ScenarioPlan}.
 */
public interface Step {
  /** Adds to the plan what is to be done, or refuses the step as bad input. */
  void addTo(ScenarioPlan plan);

  /** The name of the work that it starts, which another step can come {@code after}. */
  default Optional<String> name() {
    return Optional.empty();
  }

  /** The same step under a name. */
  static Step named(Optional<String> name, Step step) {
    return new Step() {
      @Override
      public void addTo(ScenarioPlan plan) {
        step.addTo(plan);
      }

      @Override
      public Optional<String> name() {
        return name;
      }
    };
  }

  /** The key of a step whose value is a mapping. */
  static Key<Step> key(Keys keys, Function<Values, Step> reader, String help) {
    return new Key<>(keys.what(), ValueType.mapping(keys).map(reader), help);
  }

  /** The key of a step whose value names nodes or ports. */
  static Key<Step> key(
      String name, BiConsumer<Located<String>, ScenarioPlan> planner, String help) {
    return new Key<>(
        name, PortSelector.TYPE.map(names -> plan -> planner.accept(names, plan)), help);
  }
}
