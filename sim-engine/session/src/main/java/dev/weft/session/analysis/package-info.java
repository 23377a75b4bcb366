/**
 * Analyses of a subnet that was read with MADs, and so may be real. {@link
 * dev.weft.session.analysis.DiscoveredTopology} turns such a subnet into a topology.
 */
package dev.weft.session.analysis;
