/**
 * Makes up random scenarios, plays them against the invariants, and shrinks one that fails. Start
 * at {@link dev.weft.session.scenario.fuzz.FuzzCampaign}. {@code TrialGenerator} picks each step
 * from a list of {@code Move}s.
 *
 * <p>A new kind of step needs a {@code Move} in a list such as {@code DeviceMoves.ALL}, or {@code
 * TrialsTest} fails. Only {@code set_route} has none.
 */
package dev.weft.session.scenario.fuzz;
