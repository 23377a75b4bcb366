package dev.weft.simulator.workload.traffic;

import dev.weft.topology.PortRef;

/** So many bytes from one end port to another, starting so long after the rest of their traffic. */
public record Transfer(PortRef from, PortRef to, long bytes, long delayNs) {}
