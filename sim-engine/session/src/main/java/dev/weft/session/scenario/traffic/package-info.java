/**
 * The {@code traffic} step and its expectation. Start at {@link
 * dev.weft.session.scenario.traffic.StartTraffic}. {@code FlowFile} reads a list of flows.
 */
package dev.weft.session.scenario.traffic;
