/**
 * A subnet as a graph. {@link dev.weft.management.graph.SwitchGraph} is what routing works on, and
 * finds connected parts. {@link dev.weft.management.graph.SubnetGraph} makes one of a discovered
 * subnet. {@link dev.weft.management.graph.ForwardingPath} follows one route through the LFTs.
 */
package dev.weft.management.graph;
