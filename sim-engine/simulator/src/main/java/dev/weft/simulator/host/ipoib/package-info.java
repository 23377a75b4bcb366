/**
 * IPoIB in datagram mode, with ARP, ping and multicast. {@link
 * dev.weft.simulator.host.ipoib.IpoibNetwork} has every interface. On each, an {@code IpStack} runs
 * over an {@code IpoibDriver}.
 */
package dev.weft.simulator.host.ipoib;
