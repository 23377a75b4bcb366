/**
 * The SRP initiator, like Linux's ib_srp with dm-multipath. Start at {@link
 * dev.weft.simulator.host.srp.initiator.InitiatorDriver}. A command goes from {@link
 * dev.weft.simulator.host.srp.initiator.Multipath} to the {@code CommandQueue} of an {@link
 * dev.weft.simulator.host.srp.initiator.SrpSession}, and out on an {@code InitiatorChannel}.
 */
package dev.weft.simulator.host.srp.initiator;
