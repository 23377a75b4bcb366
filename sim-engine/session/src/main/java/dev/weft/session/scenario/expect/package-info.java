/**
 * Expectations of ports, managers, the SA and the timeline. {@link
 * dev.weft.session.scenario.expect.FabricChecks} lists them.
 */
package dev.weft.session.scenario.expect;
