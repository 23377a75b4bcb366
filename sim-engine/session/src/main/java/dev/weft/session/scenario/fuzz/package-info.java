/**
 * Makes up random scenarios, plays them against the invariants, and shrinks one that fails. Start
 * at {@link dev.weft.session.scenario.fuzz.FuzzCampaign}. {@code TrialGenerator} picks each step
 * from a list of {@code Move}s.
 */
package dev.weft.session.scenario.fuzz;
