package dev.weft.management.partition;

import dev.weft.topology.input.Location;

/** Makes some ports members of a partition, whatever an earlier grant made them. */
public record MembershipGrant(PartitionMember member, boolean isFull, Location location) {}
