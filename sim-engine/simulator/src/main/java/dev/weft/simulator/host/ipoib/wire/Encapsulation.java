package dev.weft.simulator.host.ipoib.wire;

import java.nio.ByteBuffer;
import java.util.Optional;

/** Turns messages into the payloads of datagrams and back: IPoIB's header, then ARP or IPv4. */
public final class Encapsulation {
  /** An EtherType and two reserved bytes. */
  public static final int HEADER_BYTES = 4;

  private static final int IP_BYTES = 20;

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
  private static final byte VERSION_4_WITHOUT_OPTIONS = 0x45;
  private static final short DONT_FRAGMENT = 0x4000;
  private static final byte ICMP = 1;
  private static final byte UDP = 17;
  private static final short ECHO_REQUEST = 0x0800;
  private static final short ECHO_REPLY = 0;
  private static final int IP_AT = HEADER_BYTES;
  private static final int TRANSPORT_AT = IP_AT + IP_BYTES;

  private Encapsulation() {}

  public static byte[] encode(IpoibMessage message) {
    int bytes =
        message instanceof IpoibMessage.Echo echo
            ? OVERHEAD_BYTES + echo.size()
            : message instanceof IpoibMessage.Udp udp
                ? OVERHEAD_BYTES + udp.size()
                : HEADER_BYTES + ARP_BYTES;
    ByteBuffer out = ByteBuffer.allocate(bytes);
    out.putShort(message instanceof IpoibMessage.Arp ? TYPE_ARP : TYPE_IP).putShort((short) 0);
    if (message instanceof IpoibMessage.Echo echo) {
      writeEcho(out, echo);
    } else if (message instanceof IpoibMessage.Udp udp) {
      writeUdp(out, udp);
    } else {
      writeArp(out, (IpoibMessage.Arp) message);
    }
    return out.array();
  }

  /** Empty for another protocol, a wrong length or a wrong checksum. */
  public static Optional<IpoibMessage> decode(byte[] payload) {
    if (payload.length < OVERHEAD_BYTES) {
      return Optional.empty();
    }
    ByteBuffer in = ByteBuffer.wrap(payload).position(HEADER_BYTES);
    return switch (in.getShort(0)) {
      case TYPE_ARP -> readArp(in);
      case TYPE_IP -> readIp(in);
      default -> Optional.empty();
    };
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

  private static Optional<IpoibMessage> readIp(ByteBuffer in) {
    if (in.get(IP_AT) != VERSION_4_WITHOUT_OPTIONS
        || in.getChar(IP_AT + 2) != in.remaining()
        || checksum(in, IP_AT, TRANSPORT_AT, 0) != 0) {
      return Optional.empty();
    }
    byte protocol = in.get(IP_AT + 9);
    IpAddress source = new IpAddress(in.position(IP_AT + 12).getInt());
    IpAddress destination = new IpAddress(in.getInt());
    int size = in.limit() - OVERHEAD_BYTES;
    if (protocol == UDP && udpChecksum(in) == 0) {
      return Optional.of(
          new IpoibMessage.Udp(source, destination, in.getChar(), in.getChar(), size));
    }
    short kind = in.getShort();
    return protocol == ICMP
            && (kind == ECHO_REQUEST || kind == ECHO_REPLY)
            && checksum(in, TRANSPORT_AT, in.limit(), 0) == 0
        ? Optional.of(
            new IpoibMessage.Echo(
                kind == ECHO_REPLY,
                source,
                destination,
                in.getChar(TRANSPORT_AT + 4),
                in.getChar(TRANSPORT_AT + 6),
                size))
        : Optional.empty();
  }

  private static void writeArp(ByteBuffer out, IpoibMessage.Arp arp) {
    out.putShort(HARDWARE_INFINIBAND)
        .putShort(TYPE_IP)
        .put((byte) LinkAddress.BYTES)
        .put((byte) Integer.BYTES)
        .putShort(arp.isReply() ? ARP_REPLY : ARP_REQUEST);
    arp.sender().write(out);
    out.putInt(arp.source().bits());
    arp.target().write(out);
    out.putInt(arp.destination().bits());
  }

  private static void writeEcho(ByteBuffer out, IpoibMessage.Echo echo) {
    writeIp(out, echo, ICMP);
    out.putShort(echo.isReply() ? ECHO_REPLY : ECHO_REQUEST).putShort((short) 0);
    out.putShort((short) echo.identifier()).putShort((short) echo.sequence());
    out.putShort(TRANSPORT_AT + 2, checksum(out, TRANSPORT_AT, out.limit(), 0));
  }

  private static void writeUdp(ByteBuffer out, IpoibMessage.Udp udp) {
    writeIp(out, udp, UDP);
    out.putShort((short) udp.sourcePort()).putShort((short) udp.destinationPort());
    out.putShort((short) (TRANSPORT_BYTES + udp.size()));
    short sum = udpChecksum(out);
    // Zero would say that there is no checksum.
    out.putShort(sum == 0 ? (short) 0xFFFF : sum);
  }

  /** Writes the IP header and the data, and stops at the header between them. */
  private static void writeIp(ByteBuffer out, IpoibMessage message, byte protocol) {
    int timeToLive = message.destination().isMulticast() ? 1 : 64;
    out.put(VERSION_4_WITHOUT_OPTIONS).put((byte) 0).putShort((short) (out.limit() - IP_AT));
    out.putShort((short) 0).putShort(DONT_FRAGMENT);
    out.put((byte) timeToLive).put(protocol).putShort((short) 0);
    out.putInt(message.source().bits()).putInt(message.destination().bits());
    for (int i = 0; OVERHEAD_BYTES + i < out.limit(); i++) {
      out.put(OVERHEAD_BYTES + i, (byte) i);
    }
    out.putShort(IP_AT + 10, checksum(out, IP_AT, TRANSPORT_AT, 0));
  }

  /** It also covers the two addresses, which end the IP header, the protocol and the length. */
  private static short udpChecksum(ByteBuffer packet) {
    return checksum(
        packet,
        TRANSPORT_AT - 2 * Integer.BYTES,
        packet.limit(),
        UDP + packet.limit() - TRANSPORT_AT);
  }

  /** The Internet checksum, which is 0 over bytes that hold their own. */
  private static short checksum(ByteBuffer packet, int from, int to, int extra) {
    int sum = extra;
    for (int at = from; at < to; at += 2) {
      sum += at + 1 < to ? packet.getChar(at) : Byte.toUnsignedInt(packet.get(at)) << Byte.SIZE;
      sum = (sum & 0xFFFF) + (sum >>> Short.SIZE);
    }
    return (short) ~sum;
  }
}
