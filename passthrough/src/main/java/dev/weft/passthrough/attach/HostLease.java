package dev.weft.passthrough.attach;

import dev.weft.passthrough.guest.GuestSettings;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;

/**
 * A host that a server keeps for a guest until this is closed. The guest's driver connects to
 * {@code socket}.
 */
public record HostLease(GuestSettings settings, Path socket, SocketChannel holder)
    implements Closeable {
  /** Blocks for as long as the host is to be had, and then says why it no longer is. */
  public String awaitLoss() {
    try {
      return AttachProtocol.Reply.read(holder).text();
    } catch (IOException e) {
      return "the fabric's server has ended";
    }
  }

  @Override
  public void close() throws IOException {
    holder.close();
  }
}
