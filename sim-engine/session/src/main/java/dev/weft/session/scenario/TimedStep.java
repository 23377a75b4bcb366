package dev.weft.session.scenario;

import dev.weft.topology.input.Location;

/** A step as it was written, with its time. */
public record TimedStep(Step step, ScenarioPlan.When timing, Location location) {}
