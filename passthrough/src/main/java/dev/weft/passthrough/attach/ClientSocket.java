package dev.weft.passthrough.attach;

import dev.weft.passthrough.guest.GuestProtocol;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Queue;

/** One socket to a client. It never blocks, and holds a bounded amount in either direction. */
final class ClientSocket {
  /** Takes whole requests. The body is valid only during the call. */
  interface Handler {
    void handle(AttachProtocol.Kind kind, ByteBuffer body) throws IOException;

    /** A guest's driver frames its commands in the same way. */
    void handle(GuestProtocol.Command command, ByteBuffer body) throws IOException;
  }

  /** Also how much one client gets to say in a turn. */
  private static final int INPUT_BYTES = 16 << 10;

  private static final int MAX_BACKLOG_BYTES = 16 << 20;

  /** The JDK copies all that it is offered, however little the socket takes. */
  private static final int WRITE_BYTES = 64 << 10;

  private static final AttachProtocol.Kind[] KINDS = AttachProtocol.Kind.values();

  private static final GuestProtocol.Command[] COMMANDS = GuestProtocol.Command.values();
  private final SelectionKey key;
  private final SocketChannel channel;
  private final Queue<ByteBuffer> backlog = new ArrayDeque<>();
  private long backlogBytes;
  private ByteBuffer input = AttachProtocol.allocate(INPUT_BYTES);

  ClientSocket(SelectionKey key) {
    this.key = key;
    channel = (SocketChannel) key.channel();
  }

  /** Hands on the requests that have come in. Returns false once the client has hung up. */
  boolean read(Handler handler) throws IOException {
    if (channel.read(input) < 0) {
      return false;
    }
    input.flip();
    while (input.remaining() >= AttachProtocol.HEADER_BYTES && takeRequest(handler)) {}
    keepRest();
    return true;
  }

  /** Whether the client has left so much unread that it should be sent no more. */
  boolean isStalled() {
    return backlogBytes > MAX_BACKLOG_BYTES;
  }

  void write(ByteBuffer message) {
    backlog.add(message);
    backlogBytes += message.remaining();
    if (backlog.size() == 1) {
      flush();
    }
  }

  void flush() {
    try {
      while (!backlog.isEmpty() && writeSome(backlog.element())) {
        if (!backlog.element().hasRemaining()) {
          backlog.remove();
        }
      }
    } catch (IOException gone) {
      // The next read finds that out too, at a better moment for closing.
      backlog.clear();
      backlogBytes = 0;
    }
    if (key.isValid()) {
      key.interestOps(SelectionKey.OP_READ | (backlog.isEmpty() ? 0 : SelectionKey.OP_WRITE));
    }
  }

  void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean takeRequest(Handler handler) throws IOException {
    int start = input.position();
    boolean isGuest = input.getInt(start) == GuestProtocol.MAGIC;
    if (!isGuest && input.getInt(start) != AttachProtocol.MAGIC) {
      throw new ProtocolException("the server is of another version of weft; start it again");
    }
    int kind = input.getInt(start + Integer.BYTES);
    int size = input.getInt(start + 2 * Integer.BYTES);
    if (kind < 0
        || kind >= (isGuest ? COMMANDS : KINDS).length
        || size < 0
        || size > AttachProtocol.MAX_BODY_BYTES) {
      throw new ProtocolException("a malformed request");
    }
    int body = start + AttachProtocol.HEADER_BYTES;
    if (input.limit() < body + size) {
      return false;
    }
    input.position(body + size);
    ByteBuffer content = input.slice(body, size).order(input.order());
    if (isGuest) {
      handler.handle(COMMANDS[kind], content);
    } else {
      handler.handle(KINDS[kind], content);
    }
    return true;
  }

  /** The buffer grows with what has come in, and not by what a header claims. */
  private void keepRest() {
    if (input.remaining() == input.capacity()) {
      input = AttachProtocol.allocate(2 * input.capacity()).put(input);
    } else if (!input.hasRemaining() && input.capacity() > INPUT_BYTES) {
      input = AttachProtocol.allocate(INPUT_BYTES);
    } else if (input.position() == 0) {
      input.position(input.limit()).limit(input.capacity());
    } else {
      input.compact();
    }
  }

  private boolean writeSome(ByteBuffer message) throws IOException {
    int written =
        channel.write(
            message.slice(message.position(), Math.min(message.remaining(), WRITE_BYTES)));
    message.position(message.position() + written);
    backlogBytes -= written;
    return written > 0;
  }
}
