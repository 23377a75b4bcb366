package dev.weft.simulator.verbs;

import dev.weft.simulator.fabric.link.DataPacket;

/** How a queue pair addresses its packets: the part of a path record that they carry or obey. */
public record AddressVector(
    int sourceLid, int destinationLid, int serviceLevel, int partitionKey, int mtuBytes) {
  /** The way back. The key is the far port's own, since its membership may differ. */
  public AddressVector reversed(int farPartitionKey) {
    return new AddressVector(destinationLid, sourceLid, serviceLevel, farPartitionKey, mtuBytes);
  }

  /** How many packets a message takes. An empty one takes one. */
  long packetsFor(long bytes) {
    return Math.max(1, (bytes + mtuBytes - 1) / mtuBytes);
  }

  DataPacket address(DataPacket packet, int queuePair) {
    packet.sourceLid = (char) sourceLid;
    packet.destinationLid = (char) destinationLid;
    packet.serviceLevel = (byte) serviceLevel;
    packet.partitionKey = (char) partitionKey;
    packet.destinationQp = queuePair;
    return packet;
  }
}
