package dev.weft.passthrough.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.passthrough.Errno;
import dev.weft.passthrough.guest.GuestHost;
import dev.weft.passthrough.guest.GuestProtocol;
import dev.weft.passthrough.sysfs.SysfsAdapter;
import dev.weft.passthrough.sysfs.SysfsMirror;
import dev.weft.simulator.LiveFabric;
import dev.weft.simulator.host.mad.MadAgent;
import dev.weft.topology.PortRef;
import dev.weft.topology.input.InputException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Answers the requests on one connection, and gives up what it holds when it ends. */
final class ClientConnection implements ClientSocket.Handler {
  /**
   * What a server's connections have in common. Open ports and kept hosts are listed by their
   * tickets.
   */
  record Shared(
      LiveFabric fabric,
      AttachHosts hosts,
      Deadlines deadlines,
      Map<Integer, OpenPort> ports,
      Map<Integer, GuestHost> guests,
      SysfsMirror sysfs,
      Executor engine) {}

  private final int ticket;
  private final ClientSocket connection;
  private final Shared shared;
  private @Nullable OpenPort port;
  private @Nullable MadAgent issm;

  /**
   * The host that {@code exec} holds by this connection, or whose guest's driver is at its other
   * end.
   */
  private @Nullable GuestHost guest;

  private @Nullable List<SysfsAdapter> mirrored;

  ClientConnection(int ticket, ClientSocket connection, Shared shared) {
    this.ticket = ticket;
    this.connection = connection;
    this.shared = shared;
  }

  void serve(SelectionKey ready) {
    try {
      if (ready.isWritable()) {
        connection.flush();
      }
      if (ready.isReadable() && !connection.read(this)) {
        close();
      }
    } catch (BufferUnderflowException e) {
      connection.write(AttachProtocol.complaint("a request is cut short"));
      close();
    } catch (ProtocolException e) {
      connection.write(AttachProtocol.complaint(String.valueOf(e.getMessage())));
      close();
    } catch (IOException gone) {
      close();
    }
  }

  @Override
  public void handle(GuestProtocol.Command command, ByteBuffer body) throws IOException {
    if (guest != null) {
      guest.obey(command, body);
      return;
    }
    int pid = body.getInt();
    guest = command == GuestProtocol.Command.PROBE ? shared.guests.remove(body.getInt()) : null;
    if (guest == null) {
      throw new ProtocolException("no host is kept for this guest");
    }
    guest.plug(pid, connection::write);
  }

  @Override
  public void handle(AttachProtocol.Kind kind, ByteBuffer body) throws IOException {
    if (connection.isStalled()) {
      throw new ProtocolException("too many replies are unread");
    }
    try {
      switch (kind) {
        case DESCRIBE -> describe(UTF_8.decode(body).toString());
        case OPEN -> reply(open(place(body)));
        case COLLECT -> reply(collect(body.getInt()));
        case REGISTER -> reply(register(body));
        case UNREGISTER -> {
          port().unregister(body.getInt());
          reply(0);
        }
        case SEND -> port().send(UserMad.read(body));
        case HOLD_ISSM -> reply(holdIssm(place(body)));
        case HOLD_HOST -> holdHost(UTF_8.decode(body).toString());
        case HOLD_SYSFS -> holdSysfs(UTF_8.decode(body).toString());
      }
    } catch (InputException e) {
      throw new ProtocolException(e.getMessage());
    }
  }

  private void describe(String host) {
    List<PortRecord> ports = shared.hosts.describe(host, shared.fabric);
    reply(ports.size());
    ports.forEach(record -> connection.write(record.encode()));
  }

  private int open(PortRef place) throws ProtocolException {
    require(port == null, "the port is open already");
    port = new OpenPort(() -> shared.fabric.open(place), shared.deadlines);
    shared.ports.put(ticket, port);
    return ticket;
  }

  private int collect(int portTicket) throws ProtocolException {
    OpenPort opened = shared.ports.get(portTicket);
    require(opened != null && opened.collectOn(connection), "no port waits for this ticket");
    return 0;
  }

  private int register(ByteBuffer body) throws ProtocolException {
    int managementClass = (int) body.getLong() & 0xff;
    BitSet methods = BitSet.valueOf(new long[] {body.getLong(), body.getLong()});
    return port().register(managementClass, methods.stream().toArray());
  }

  private int holdIssm(PortRef place) throws ProtocolException {
    require(issm == null, "issm is open already");
    issm = shared.fabric.open(place);
    return issm.tryAdvertiseSm() ? 0 : -Errno.EAGAIN;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback gets a failure too.
  private void holdSysfs(String host) throws ProtocolException {
    require(mirrored == null, "a sysfs tree is held already");
    mirrored = shared.hosts.adapters(host);

    shared
        .sysfs
        .hold(mirrored, shared.fabric)
        .whenCompleteAsync(this::replyWithRoot, shared.engine);
  }

  private void holdHost(String host) throws IOException {
    require(guest == null, "a host is held already");
    guest =
        new GuestHost(
            shared.hosts.adapters(host),
            shared.fabric,
            () -> connection.write(AttachProtocol.complaint("the guest's host lost power")));
    shared.guests.put(ticket, guest);
    replyWith(guest.settings(ticket).encode().getBytes(UTF_8));
  }

  private void replyWith(byte[] bytes) {
    reply(bytes.length);
    connection.write(ByteBuffer.wrap(bytes));
  }

  private void replyWithRoot(Path root, @Nullable Throwable failure) {
    if (failure == null) {
      replyWith(root.toString().getBytes(UTF_8));
    } else {
      connection.write(AttachProtocol.complaint(Errno.EIO, String.valueOf(failure.getMessage())));
    }
  }

  private PortRef place(ByteBuffer body) throws ProtocolException {
    int node = body.getInt();
    int number = body.getInt();
    require(shared.hosts.hasEndPort(node, number), "there is no such port");
    return new PortRef(node, number);
  }

  private OpenPort port() throws ProtocolException {
    if (port == null) {
      throw new ProtocolException("no port is open");
    }
    return port;
  }

  private void reply(int result) {
    connection.write(AttachProtocol.reply(result));
  }

  private void close() {
    if (port != null) {
      shared.ports.remove(ticket);
      port.close();
    }
    if (issm != null) {
      issm.close();
    }
    if (guest != null) {
      shared.guests.remove(ticket);
      Uncheck.run(guest::close);
    }
    if (mirrored != null) {
      shared.sysfs.release(mirrored);
    }
    connection.close();
  }

  private static void require(boolean condition, String otherwise) throws ProtocolException {
    if (!condition) {
      throw new ProtocolException(otherwise);
    }
  }
}
