package dev.weft.simulator.pcap;

import dev.weft.simulator.fabric.link.WirePacket;
import dev.weft.simulator.kernel.Picos;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A pcap file of ERF records, which is the one form in which Wireshark reads InfiniBand. */
public final class PcapWriter {
  private static final int MAGIC_WITH_NANOSECONDS = 0xA1B2_3C4D;
  private static final int LINK_TYPE_ERF = 197;
  private static final int LONGEST_RECORD = 0xFFFF;
  private static final int ERF_HEADER_BYTES = 16;
  private static final byte ERF_INFINIBAND = 21;
  private static final byte ERF_VARYING_LENGTH = 0x04;

  private final OutputStream out;
  private final ByteBuffer header = ByteBuffer.allocate(32);

  public PcapWriter(OutputStream file) throws IOException {
    out = new BufferedOutputStream(file, 1 << 16);
    header
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(MAGIC_WITH_NANOSECONDS)
        .putShort((short) 2)
        .putShort((short) 4);
    header.putLong(0).putInt(LONGEST_RECORD).putInt(LINK_TYPE_ERF);
    out.write(header.array(), 0, header.position());
  }

  public void flush() throws IOException {
    out.flush();
  }

  public void write(WirePacket seen) throws IOException {
    long timePs = seen.timePs();
    byte[] packet = PacketBytes.of(seen.packet(), seen.virtualLane());
    long seconds = timePs / Picos.SECOND;
    long restPs = timePs % Picos.SECOND;
    int length = ERF_HEADER_BYTES + packet.length;
    header.clear().order(ByteOrder.LITTLE_ENDIAN);
    header
        .putInt((int) seconds)
        .putInt((int) (restPs / Picos.NANOSECOND))
        .putInt(length)
        .putInt(length);
    // ERF's time is seconds with a 32-bit binary fraction. Its other fields are big-endian.
    header.putLong((seconds << 32) + Math.round((double) restPs / Picos.SECOND * 0x1p32));
    header.order(ByteOrder.BIG_ENDIAN).put(ERF_INFINIBAND).put(ERF_VARYING_LENGTH);
    header.putShort((short) length).putShort((short) 0).putShort((short) packet.length);
    out.write(header.array());
    out.write(packet);
  }
}
