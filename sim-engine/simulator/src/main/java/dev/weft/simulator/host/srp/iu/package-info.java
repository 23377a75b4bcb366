/**
 * SRP's information units, as they are on the wire. Start at {@link
 * dev.weft.simulator.host.srp.iu.Iu}.
 */
package dev.weft.simulator.host.srp.iu;
