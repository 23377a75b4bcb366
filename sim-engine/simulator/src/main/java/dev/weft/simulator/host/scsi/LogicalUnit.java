package dev.weft.simulator.host.scsi;

/** A volume and its content, which outlasts the power of the hosts that offer it. */
public record LogicalUnit(Volume volume, Medium medium) {}
