package dev.weft.simulator.host.ipoib.wire;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns messages into the payloads of datagrams and back: IPoIB's header, then ARP or IPv4. */
public final class Encapsulation {
  /** An EtherType and two reserved bytes. */
  public static final int HEADER_BYTES = 4;

  /** Without options. */
  static final int IP_BYTES = 20;

  /** The headers of an echo and of UDP are equally long. */
  private static final int TRANSPORT_BYTES = 8;

  /** All that comes before the data of an echo or of UDP. */
  public static final int OVERHEAD_BYTES = HEADER_BYTES + IP_BYTES + TRANSPORT_BYTES;

  private static final short TYPE_IP = 0x0800;
  private static final short TYPE_ARP = 0x0806;
  private static final short HARDWARE_INFINIBAND = 32;
  private static final int ARP_BYTES = 8 + 2 * (LinkAddress.BYTES + Integer.BYTES);
  private static final short ARP_REQUEST = 1;
  private static final short ARP_REPLY = 2;
  private static final int VERSION = 4;
  private static final short DONT_FRAGMENT = 0x4000;
  private static final int MORE_FRAGMENTS = 0x2000;

  /** In units of 8 bytes. */
  private static final int FRAGMENT_OFFSET = 0x1FFF;

  private static final byte ICMP = 1;
  private static final byte UDP = 17;
  private static final short ECHO_REQUEST = 0x0800;
  private static final short ECHO_REPLY = 0;
  private static final int IP_AT = HEADER_BYTES;
  private static final int TRANSPORT_AT = IP_AT + IP_BYTES;

  private Encapsulation() {}

  /** The data that simulated hosts send: the bytes 0, 1, 2 and so on. */
  public static ByteBuffer pattern(int size) {
    ByteBuffer data = ByteBuffer.allocate(size);
    for (int i = 0; i < size; i++) {
      data.put(i, (byte) i);
    }
    return data;
  }

  public static byte[] encode(IpoibMessage message) {
    if (message instanceof IpoibMessage.Echo echo) {
      return writeEcho(echo);
    }
    if (message instanceof IpoibMessage.Udp udp) {
      return writeUdp(udp);
    }
    if (message instanceof IpoibMessage.Fragment fragment) {
      return writeFragment(fragment);
    }
    return writeArp((IpoibMessage.Arp) message);
  }

  /** The echo itself if it fits the MTU, and otherwise its fragments. */
  public static List<IpoibMessage> fragment(IpoibMessage.Echo echo, int identification, int ipMtu) {
    int bytes = TRANSPORT_BYTES + echo.data().limit();
    if (IP_BYTES + bytes <= ipMtu) {
      return List.of(echo);
    }
    ByteBuffer packet = ByteBuffer.wrap(writeEcho(echo));
    int most = (ipMtu - IP_BYTES) / Long.BYTES * Long.BYTES;
    List<IpoibMessage> fragments = new ArrayList<>();
    for (int at = 0; at < bytes; at += most) {
      fragments.add(
          new IpoibMessage.Fragment(
              echo.source(),
              echo.destination(),
              identification,
              ICMP,
              at,
              at + most >= bytes,
              packet.slice(TRANSPORT_AT + at, Math.min(most, bytes - at))));
    }
    return fragments;
  }

  /**
   * Empty for another protocol, a wrong length or a wrong checksum. The message keeps the array.
   */
  public static Optional<IpoibMessage> decode(byte[] payload) {
    if (payload.length < HEADER_BYTES + IP_BYTES) {
      return Optional.empty();
    }
    ByteBuffer in = ByteBuffer.wrap(payload).position(HEADER_BYTES);
    return switch (in.getShort(0)) {
      case TYPE_ARP -> readArp(in);
      case TYPE_IP -> readIp(in.slice());
      default -> Optional.empty();
    };
  }

  /** Reads the whole payload of an IP packet. */
  static Optional<IpoibMessage> readTransport(
      IpAddress source, IpAddress destination, byte protocol, ByteBuffer in) {
    int size = in.limit() - TRANSPORT_BYTES;
    if (size < 0) {
      return Optional.empty();
    }
    if (protocol == UDP) {
      boolean isIntact =
          in.getChar(4) == in.limit()
              && (in.getShort(6) == 0 || udpChecksum(source, destination, in) == 0);
      return isIntact
          ? Optional.of(
              new IpoibMessage.Udp(source, destination, in.getChar(0), in.getChar(2), size))
          : Optional.empty();
    }
    short kind = in.getShort(0);
    return protocol == ICMP && (kind == ECHO_REQUEST || kind == ECHO_REPLY) && checksum(in, 0) == 0
        ? Optional.of(
            new IpoibMessage.Echo(
                kind == ECHO_REPLY,
                source,
                destination,
                in.getChar(4),
                in.getChar(6),
                in.slice(TRANSPORT_BYTES, size)))
        : Optional.empty();
  }

  private static Optional<IpoibMessage> readArp(ByteBuffer in) {
    if (in.remaining() < ARP_BYTES
        || in.getShort() != HARDWARE_INFINIBAND
        || in.getShort() != TYPE_IP
        || in.get() != LinkAddress.BYTES
        || in.get() != Integer.BYTES) {
      return Optional.empty();
    }
    short operation = in.getShort();
    return operation == ARP_REQUEST || operation == ARP_REPLY
        ? Optional.of(
            new IpoibMessage.Arp(
                operation == ARP_REPLY,
                LinkAddress.read(in),
                new IpAddress(in.getInt()),
                LinkAddress.read(in),
                new IpAddress(in.getInt())))
        : Optional.empty();
  }

  /** Options, and any bytes after the packet's own length, are skipped. */
  private static Optional<IpoibMessage> readIp(ByteBuffer in) {
    int headerBytes = (in.get(0) & 0xF) * Integer.BYTES;
    int totalBytes = in.getChar(2);
    if (in.get(0) >> 4 != VERSION
        || headerBytes < IP_BYTES
        || totalBytes < headerBytes
        || totalBytes > in.limit()
        || checksum(in.slice(0, headerBytes), 0) != 0) {
      return Optional.empty();
    }
    byte protocol = in.get(9);
    IpAddress source = new IpAddress(in.getInt(12));
    IpAddress destination = new IpAddress(in.getInt(16));
    ByteBuffer payload = in.slice(headerBytes, totalBytes - headerBytes);
    int offset = (in.getChar(6) & FRAGMENT_OFFSET) * Long.BYTES;
    boolean isLast = (in.getChar(6) & MORE_FRAGMENTS) == 0;
    return offset == 0 && isLast
        ? readTransport(source, destination, protocol, payload)
        : Optional.of(
            new IpoibMessage.Fragment(
                source, destination, in.getChar(4), protocol, offset, isLast, payload));
  }

  private static byte[] writeArp(IpoibMessage.Arp arp) {
    byte[] bytes = new byte[HEADER_BYTES + ARP_BYTES];
    ByteBuffer out = ByteBuffer.wrap(bytes).putShort(TYPE_ARP).putShort((short) 0);
    out.putShort(HARDWARE_INFINIBAND)
        .putShort(TYPE_IP)
        .put((byte) LinkAddress.BYTES)
        .put((byte) Integer.BYTES)
        .putShort(arp.isReply() ? ARP_REPLY : ARP_REQUEST);
    arp.sender().write(out);
    out.putInt(arp.source().bits());
    arp.target().write(out);
    out.putInt(arp.destination().bits());
    return bytes;
  }

  private static byte[] writeEcho(IpoibMessage.Echo echo) {
    byte[] bytes = new byte[OVERHEAD_BYTES + echo.data().limit()];
    ByteBuffer out = writeIp(bytes, echo, ICMP, 0, DONT_FRAGMENT);
    out.putShort(echo.isReply() ? ECHO_REPLY : ECHO_REQUEST).putShort((short) 0);
    out.putShort((short) echo.identifier())
        .putShort((short) echo.sequence())
        .put(echo.data().duplicate());
    out.putShort(2, checksum(out, 0));
    return bytes;
  }

  private static byte[] writeUdp(IpoibMessage.Udp udp) {
    byte[] bytes = new byte[OVERHEAD_BYTES + udp.size()];
    ByteBuffer out = writeIp(bytes, udp, UDP, 0, DONT_FRAGMENT);
    out.putShort((short) udp.sourcePort()).putShort((short) udp.destinationPort());
    out.putShort((short) out.limit()).putShort((short) 0).put(pattern(udp.size()));
    short sum = udpChecksum(udp.source(), udp.destination(), out);
    // Zero would say that there is no checksum.
    out.putShort(6, sum == 0 ? (short) 0xFFFF : sum);
    return bytes;
  }

  private static byte[] writeFragment(IpoibMessage.Fragment fragment) {
    byte[] bytes = new byte[TRANSPORT_AT + fragment.data().limit()];
    int place = (fragment.isLast() ? 0 : MORE_FRAGMENTS) | fragment.offset() / Long.BYTES;
    writeIp(bytes, fragment, fragment.protocol(), fragment.identification(), place)
        .put(fragment.data().duplicate());
    return bytes;
  }

  /** Writes IPoIB's and IP's headers, and returns the room after them. */
  private static ByteBuffer writeIp(
      byte[] bytes, IpoibMessage message, byte protocol, int identification, int flagsAndOffset) {
    int timeToLive = message.destination().isMulticast() ? 1 : 64;
    ByteBuffer out = ByteBuffer.wrap(bytes).putShort(TYPE_IP).putShort((short) 0);
    out.put((byte) (VERSION << 4 | IP_BYTES / Integer.BYTES))
        .put((byte) 0)
        .putShort((short) (bytes.length - IP_AT));
    out.putShort((short) identification).putShort((short) flagsAndOffset);
    out.put((byte) timeToLive).put(protocol).putShort((short) 0);
    out.putInt(message.source().bits()).putInt(message.destination().bits());
    return out.putShort(IP_AT + 10, checksum(out.slice(IP_AT, IP_BYTES), 0)).slice();
  }

  /** It also covers the two addresses, the protocol and the length. */
  private static short udpChecksum(IpAddress source, IpAddress destination, ByteBuffer datagram) {
    return checksum(
        datagram,
        Integer.toUnsignedLong(source.bits())
            + Integer.toUnsignedLong(destination.bits())
            + UDP
            + datagram.limit());
  }

  /** The Internet checksum, which is 0 over bytes that hold their own. */
  private static short checksum(ByteBuffer bytes, long extra) {
    long sum = extra;
    for (int at = 0; at < bytes.limit(); at += 2) {
      sum +=
          at + 1 < bytes.limit()
              ? bytes.getChar(at)
              : Byte.toUnsignedInt(bytes.get(at)) << Byte.SIZE;
    }
    while (sum > 0xFFFF) {
      sum = (sum & 0xFFFF) + (sum >>> Short.SIZE);
    }
    return (short) ~sum;
  }
}
