/**
 * Records simulated packets for Wireshark. {@link dev.weft.simulator.pcap.PcapRecorder} takes them
 * off the links in the order of their times, and {@link dev.weft.simulator.pcap.PcapWriter} writes
 * their bytes.
 */
package dev.weft.simulator.pcap;
