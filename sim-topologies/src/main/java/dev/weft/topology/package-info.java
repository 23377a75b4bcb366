/**
 * The model of a fabric: nodes, ports and cables. Start at {@link dev.weft.topology.Topology},
 * which only {@link dev.weft.topology.TopologyBuilder} should make. {@link
 * dev.weft.topology.PortSpec} and {@link dev.weft.topology.NodeIndex} parse and look up the names
 * that users write.
 */
package dev.weft.topology;
