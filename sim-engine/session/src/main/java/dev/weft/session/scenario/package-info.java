/**
 * Plans and plays a scenario. A {@link dev.weft.session.scenario.Step} adds itself to the {@link
 * dev.weft.session.scenario.ScenarioPlan}, which refuses bad names before the boot. The {@link
 * dev.weft.session.scenario.ScenarioPlayer} then carries out each step at its time, and gives each
 * {@link dev.weft.session.scenario.ExpectationCheck} its verdict.
 *
 * <h2>Adding a step</h2>
 *
 * <ol>
 *   <li>Add a constant with the step's sentence to {@code StepKind}.
 *   <li>Add a {@code Step.key} to the list {@code ALL} in {@code PowerSteps}, or in the class
 *       beside it that suits the step.
 *   <li>In its method, resolve names by {@code plan.names()}, and give {@code plan.now} the event
 *       and what to do to the {@code Testbed}. Call {@code plan.undo} too if the step takes {@code
 *       for}.
 *   <li>Test it with {@code Rig.passing}, as {@code StepsTest} does. Give the fuzzer a {@code Move}
 *       that makes it up, in a list such as {@code DeviceMoves.ALL}.
 *   <li>Describe it in the manual's page on scenarios, and list its kind in the manual's page on
 *       events. The console's help follows from the key. So does the schema, once you run {@code
 *       SchemaTest} with {@code WEFT_REWRITE_SCHEMA=1}.
 * </ol>
 */
package dev.weft.session.scenario;
