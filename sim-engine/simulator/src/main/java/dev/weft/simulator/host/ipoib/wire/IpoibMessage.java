package dev.weft.simulator.host.ipoib.wire;

/** What an IPoIB datagram carries. */
public sealed interface IpoibMessage {
  IpAddress source();

  IpAddress destination();

  /** A request whose source is its destination announces an address. */
  record Arp(
      boolean isReply,
      LinkAddress sender,
      IpAddress source,
      LinkAddress target,
      IpAddress destination)
      implements IpoibMessage {}

  /** An ICMP echo with {@code size} bytes of data. */
  record Echo(
      boolean isReply,
      IpAddress source,
      IpAddress destination,
      int identifier,
      int sequence,
      int size)
      implements IpoibMessage {
    public Echo reply() {
      return new Echo(
          true, /* source= */ destination, /* destination= */ source, identifier, sequence, size);
    }
  }

  /** A UDP datagram with {@code size} bytes of data. */
  record Udp(IpAddress source, IpAddress destination, int sourcePort, int destinationPort, int size)
      implements IpoibMessage {}
}
