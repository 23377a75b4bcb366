/**
 * SRP targets, like Linux's ib_srpt. Start at {@link
 * dev.weft.simulator.host.srp.targets.SrpTargets}. A {@code TargetDriver} takes a port's logins,
 * and a {@code TargetTask} carries out one command.
 */
package dev.weft.simulator.host.srp.targets;
