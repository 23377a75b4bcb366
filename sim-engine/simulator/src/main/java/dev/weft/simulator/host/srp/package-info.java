/**
 * SRP on simulated hosts: the {@code initiator}, the {@code targets}, and the information units
 * between them in {@code iu}. {@link dev.weft.simulator.host.srp.SrpEvent} lists what they report.
 */
package dev.weft.simulator.host.srp;
