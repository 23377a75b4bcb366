package dev.weft.simulator.fabric.model;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** A value for every {@link Parameter}. Immutable. */
public final class Parameters {
  /** As near to published measurements as one set of figures gets. */
  public static final Parameters CALIBRATED = of(parameter -> parameter.calibrated);

  /** Hosts that cost nothing, and 125 ns for each link. */
  public static final Parameters IDEAL = of(parameter -> parameter.ideal);

  private final Map<Parameter, Double> values;

  private Parameters(Map<Parameter, Double> values) {
    this.values = values;
  }

  public double get(Parameter parameter) {
    return requireNonNull(values.get(parameter));
  }

  public long picos(Parameter time) {
    return Math.round(get(time));
  }

  public Parameters with(Map<Parameter, Double> changes) {
    return of(parameter -> changes.getOrDefault(parameter, get(parameter)));
  }

  private static Parameters of(ToDoubleFunction<Parameter> value) {
    Map<Parameter, Double> values = new EnumMap<>(Parameter.class);
    for (Parameter parameter : Parameter.values()) {
      values.put(parameter, value.applyAsDouble(parameter));
    }
    return new Parameters(values);
  }
}
