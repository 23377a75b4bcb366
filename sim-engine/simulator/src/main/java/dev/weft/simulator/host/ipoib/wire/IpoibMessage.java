package dev.weft.simulator.host.ipoib.wire;

import java.nio.ByteBuffer;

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

  /** An ICMP echo. Its data is the whole of a buffer that nobody moves or changes. */
  record Echo(
      boolean isReply,
      IpAddress source,
      IpAddress destination,
      int identifier,
      int sequence,
      ByteBuffer data)
      implements IpoibMessage {
    /** The reply returns the data, in which Linux's ping keeps the time of sending. */
    public Echo reply() {
      return new Echo(
          true, /* source= */ destination, /* destination= */ source, identifier, sequence, data);
    }
  }

  /** The part of an IP packet's payload that begins at byte {@code offset}. */
  record Fragment(
      IpAddress source,
      IpAddress destination,
      int identification,
      byte protocol,
      int offset,
      boolean isLast,
      ByteBuffer data)
      implements IpoibMessage {
    public int end() {
      return offset + data.limit();
    }
  }

  /** A UDP datagram with {@code size} bytes of data. */
  record Udp(IpAddress source, IpAddress destination, int sourcePort, int destinationPort, int size)
      implements IpoibMessage {}
}
