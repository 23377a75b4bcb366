/**
 * Plans and plays a scenario. A {@link dev.weft.session.scenario.Step} adds itself to the {@link
 * dev.weft.session.scenario.ScenarioPlan}, which refuses bad names before the boot. The {@link
 * dev.weft.session.scenario.ScenarioPlayer} then carries out each step at its time, and gives each
 * {@link dev.weft.session.scenario.ExpectationCheck} its verdict.
 */
package dev.weft.session.scenario;
