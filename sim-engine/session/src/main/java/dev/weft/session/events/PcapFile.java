package dev.weft.session.events;

import dev.weft.simulator.fabric.link.WirePacket;
import dev.weft.simulator.pcap.PcapWriter;
import dev.weft.topology.output.PendingFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** Writes the packets on the ring to a file, which takes its place only when it is whole. */
public final class PcapFile implements EventConsumer, Closeable {
  private final PendingFile file;
  private final PcapWriter writer;

  public PcapFile(Path path) throws IOException {
    file = new PendingFile(path, true); // SMPs carry the M_Key in the clear.
    writer = new PcapWriter(file.out());
  }

  @Override
  public void onPacket(WirePacket packet) throws IOException {
    writer.write(packet);
  }

  /** The ring must have been flushed. */
  public void publish() throws IOException {
    writer.flush();
    file.publish();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
