package dev.weft.passthrough.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.passthrough.Errno;
import dev.weft.passthrough.guest.GuestSettings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;
import org.apache.commons.io.IOUtils;

/**
 * What the C library and the server say to each other, in the machine's byte order.
 *
 * <p>A request is {@link #MAGIC}, its kind, the size of its body, and the body. A reply is a result
 * and the size of a complaint, which follows and ends the program.
 */
final class AttachProtocol {
  /** In the order of {@code enum request} in server.h. */
  enum Kind {
    /** The name of a host. The result counts the {@link PortRecord}s that follow. */
    DESCRIBE,
    /** A node and a port number. Opens it for as long as the connection lasts; gives a ticket. */
    OPEN,
    /** A ticket. From now on, this connection carries what arrives at that open port. */
    COLLECT,
    /** A class and a mask of methods. Gives an agent's id. */
    REGISTER,
    /** An agent's id. */
    UNREGISTER,
    /** A {@link UserMad}. There is no reply. */
    SEND,
    /** A node and a port number. It shows IsSM for as long as the connection lasts. */
    HOLD_ISSM,
    /**
     * The name of a host, whose sysfs tree is kept for as long as the connection lasts. The result
     * counts the bytes of its path, which follow. Only {@code exec} sends this.
     */
    HOLD_SYSFS,
    /**
     * The name of a host, which is kept for a guest for as long as the connection lasts. The result
     * counts the bytes of its {@link GuestSettings}, which follow. A complaint comes later if the
     * host loses power. Only {@code exec} sends this.
     */
    HOLD_HOST
  }

  /** A reply to {@code exec}, with what its result counts or else its complaint. */
  record Reply(int result, ByteBuffer body) {
    static Reply read(SocketChannel channel) throws IOException {
      ByteBuffer header = allocate(REPLY_BYTES);
      IOUtils.readFully(channel, header);
      int result = header.getInt(0);
      ByteBuffer rest = allocate(result < 0 ? header.getInt(Integer.BYTES) : result);
      IOUtils.readFully(channel, rest);
      return new Reply(result, rest.flip());
    }

    String text() {
      return UTF_8.decode(body).toString();
    }
  }

  /** The last byte is the protocol's version. */
  static final int MAGIC = 0x77654602;

  static final int HEADER_BYTES = 12;
  static final int MAX_BODY_BYTES = 64 << 20;
  static final int REPLY_BYTES = 8;

  private AttachProtocol() {}

  static ByteBuffer allocate(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder());
  }

  @SuppressWarnings("EnumOrdinal") // The order is that of the C enum.
  static ByteBuffer request(Kind kind, byte[] body) {
    return allocate(HEADER_BYTES + body.length)
        .putInt(MAGIC)
        .putInt(kind.ordinal())
        .putInt(body.length)
        .put(body)
        .flip();
  }

  static ByteBuffer reply(int result) {
    return allocate(REPLY_BYTES).putInt(result).putInt(0).flip();
  }

  static ByteBuffer complaint(String text) {
    return complaint(Errno.EINVAL, text);
  }

  static ByteBuffer complaint(int errno, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return allocate(REPLY_BYTES + bytes.length)
        .putInt(-errno)
        .putInt(bytes.length)
        .put(bytes)
        .flip();
  }
}
