/**
 * Reads the {@code scenario} section. {@link dev.weft.session.scenario.script.ScenarioSection}
 * lists every kind of step, and {@code ExpectStep} every kind of expectation.
 */
package dev.weft.session.scenario.script;
