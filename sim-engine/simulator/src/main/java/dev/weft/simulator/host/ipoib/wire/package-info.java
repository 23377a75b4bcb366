/**
 * The bytes of IPoIB, ARP, ICMP and UDP. Start at {@link
 * dev.weft.simulator.host.ipoib.wire.Encapsulation}.
 */
package dev.weft.simulator.host.ipoib.wire;
