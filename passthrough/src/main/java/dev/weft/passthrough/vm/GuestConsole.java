package dev.weft.passthrough.vm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** The frames to and from the guest's agent. {@code agent.c} says what each holds. */
final class GuestConsole implements Closeable {
  /** In the order of {@code enum frame}. */
  enum Type {
    PROBE,
    SETUP,
    WINDOW,
    ENVIRONMENT,
    COMMAND,
    INPUT,
    SIGNAL,
    HANG_UP,
    READY,
    TAKEN,
    OUTPUT,
    ERRORS,
    EXITED,
    FINISHED
  }

  record Frame(Type type, ByteBuffer body) {}

  static final int CHUNK_BYTES = 32_768;

  private static final int HEADER_BYTES = 8;

  private final SocketChannel channel;

  GuestConsole(SocketChannel channel) {
    this.channel = channel;
  }

  static ByteBuffer allocate(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Any thread may send. If the guest has gone, {@link #receive} finds that out. */
  @SuppressWarnings("EnumOrdinal") // The order is that of the C enum.
  synchronized void send(Type type, ByteBuffer body) {
    try {
      channel.write(
          allocate(HEADER_BYTES + body.remaining())
              .putInt(type.ordinal())
              .putInt(body.remaining())
              .put(body)
              .flip());
    } catch (IOException gone) {
      return;
    }
  }

  void send(Type type, int number) {
    send(type, allocate(Integer.BYTES).putInt(number).flip());
  }

  void send(Type type, Stream<String> list) {
    send(type, UTF_8.encode(list.map(word -> word + '\0').collect(Collectors.joining())));
  }

  @SuppressWarnings("EnumOrdinal")
  void hangUp(Type stream) {
    send(Type.HANG_UP, stream.ordinal());
  }

  Frame receive() throws IOException {
    ByteBuffer header = allocate(HEADER_BYTES);
    IOUtils.readFully(channel, header);
    ByteBuffer body = allocate(header.getInt(Integer.BYTES));
    IOUtils.readFully(channel, body);
    return new Frame(Type.values()[header.getInt(0)], body.flip());
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
