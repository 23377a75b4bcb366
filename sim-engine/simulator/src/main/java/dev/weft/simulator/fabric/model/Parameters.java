package dev.weft.simulator.fabric.model;

import java.util.Arrays;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** A value for every {@link Parameter}. Immutable. */
@SuppressWarnings("EnumOrdinal") // Only as an index, which spares every port a map and its boxes.
public final class Parameters {
  /** As near to published measurements as one set of figures gets. */
  public static final Parameters CALIBRATED = of(parameter -> parameter.calibrated);

  /** Hosts that cost nothing, and 125 ns for each link. */
  public static final Parameters IDEAL = of(parameter -> parameter.ideal);

  private final double[] values;

  private Parameters(double[] values) {
    this.values = values;
  }

  public double get(Parameter parameter) {
    return values[parameter.ordinal()];
  }

  public long picos(Parameter time) {
    return Math.round(get(time));
  }

  public Parameters with(Map<Parameter, Double> changes) {
    return of(parameter -> changes.getOrDefault(parameter, get(parameter)));
  }

  private static Parameters of(ToDoubleFunction<Parameter> value) {
    return new Parameters(Arrays.stream(Parameter.values()).mapToDouble(value).toArray());
  }
}
