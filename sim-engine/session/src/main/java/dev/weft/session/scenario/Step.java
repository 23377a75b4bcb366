package dev.weft.session.scenario;

/**
 * A step of a scenario as it was written. Its names mean something only in a {@link ScenarioPlan}.
 */
public interface Step {
  /** Adds to the plan what is to be done, or refuses the step as bad input. */
  void addTo(ScenarioPlan plan);
}
