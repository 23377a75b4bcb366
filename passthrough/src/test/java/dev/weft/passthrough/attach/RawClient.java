package dev.weft.passthrough.attach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.passthrough.UmadHeader;
import dev.weft.topology.PortRef;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;

/** Speaks the protocol without the library, and so without its manners. */
final class RawClient implements AutoCloseable {
  private final SocketChannel channel;

  RawClient(Rendezvous server) throws IOException {
    channel = SocketChannel.open(UnixDomainSocketAddress.of(server.socket()));
  }

  void write(ByteBuffer bytes) throws IOException {
    channel.write(bytes);
  }

  int call(AttachProtocol.Kind kind, int... words) throws IOException {
    ByteBuffer body = AttachProtocol.allocate(words.length * Integer.BYTES);
    body.asIntBuffer().put(words);
    write(AttachProtocol.request(kind, body.array()));
    return read(AttachProtocol.REPLY_BYTES).getInt();
  }

  /** Opens a port with agent 0, and has what arrives there sent to {@code collector}. */
  void open(PortRef port, RawClient collector) throws IOException {
    collector.call(
        AttachProtocol.Kind.COLLECT, call(AttachProtocol.Kind.OPEN, port.node(), port.port()));
    assertThat(call(AttachProtocol.Kind.REGISTER, new int[6])).isZero();
  }

  void send(Mad mad, int timeoutMs) throws IOException {
    ByteBuffer body =
        UserMad.arrival(0, mad)
            .order(ByteOrder.nativeOrder())
            .putInt(UmadHeader.TIMEOUT, timeoutMs);
    write(AttachProtocol.request(AttachProtocol.Kind.SEND, body.array()));
  }

  ByteBuffer read(int bytes) throws IOException {
    ByteBuffer buffer = AttachProtocol.allocate(bytes);
    new DataInputStream(Channels.newInputStream(channel)).readFully(buffer.array());
    return buffer;
  }

  /** Waits for the server to hang up. */
  String readToEnd() throws IOException {
    return new String(Channels.newInputStream(channel).readAllBytes(), UTF_8);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
