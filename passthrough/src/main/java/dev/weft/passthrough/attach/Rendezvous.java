package dev.weft.passthrough.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.security.auth.module.UnixSystem;
import dev.weft.passthrough.EnvironmentException;
import dev.weft.passthrough.Errno;
import dev.weft.passthrough.guest.GuestSettings;
import dev.weft.passthrough.sysfs.SysfsMirror;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOBiFunction;

/** Where a server and its programs meet: a socket in a folder that only its user can enter. */
public final class Rendezvous {
  public static final String DEFAULT_NAME = "default";

  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]{0,39}");
  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rwx------");
  private static final int USER = (int) new UnixSystem().getUid();
  private static final int BACKLOG = 1024;

  private final String name;
  private final Path folder;
  private final SysfsMirror sysfs;
  private boolean isOurs;

  /** A server's place under a folder of the caller's choosing. */
  public Rendezvous(Path parent, String name) {
    if (!NAME.matcher(name).matches()) {
      throw Location.of("--name")
          .error(
              "expected up to 40 letters, digits, '_', '.' or '-', starting with a letter or digit");
    }
    this.name = name;
    folder = parent.toAbsolutePath().resolve("weft-" + Integer.toUnsignedString(USER) + "-" + name);
    sysfs = new SysfsMirror(folder.resolve("sysfs"));
  }

  /** Where any process of this user finds the server of this name. */
  public static Rendezvous named(String name) {
    String runtime = System.getenv("XDG_RUNTIME_DIR");
    boolean isUsable =
        runtime != null && runtime.startsWith("/") && Files.isWritable(Path.of(runtime));
    return new Rendezvous(Path.of(isUsable ? runtime : "/tmp"), name);
  }

  /** A place that no other server has. */
  public static Rendezvous unnamed() {
    return named(HexFormat.of().toHexDigits(new SecureRandom().nextLong()));
  }

  public Path socket() {
    return folder.resolve("socket");
  }

  /** Waits until the server has booted its fabric, and has written this host's sysfs tree. */
  public SysfsLease join(String host, Location location) {
    return hold(
        AttachProtocol.Kind.HOLD_SYSFS,
        host,
        location,
        (root, channel) -> new SysfsLease(Path.of(UTF_8.decode(root).toString()), channel));
  }

  /** Waits until the server has booted its fabric, and has cleared this host for a guest. */
  public HostLease borrow(String host, Location location) {
    return hold(
        AttachProtocol.Kind.HOLD_HOST,
        host,
        location,
        (settings, channel) ->
            new HostLease(
                GuestSettings.decode(UTF_8.decode(settings).toString()), socket(), channel));
  }

  private <T> T hold(
      AttachProtocol.Kind kind,
      String host,
      Location location,
      IOBiFunction<ByteBuffer, SocketChannel, T> lease) {
    try {
      SocketChannel channel = connect();
      try {
        channel.write(AttachProtocol.request(kind, host.getBytes(UTF_8)));
        return lease.apply(readReply(channel, location), channel);
      } catch (IOException | RuntimeException e) {
        channel.close();
        throw e;
      }
    } catch (IOException e) {
      throw new EnvironmentException(
          "no server named '" + name + "' is running",
          "Start one with weft serve FABRIC, or name a FABRIC before the --");
    }
  }

  private static ByteBuffer readReply(SocketChannel channel, Location location) throws IOException {
    AttachProtocol.Reply reply = AttachProtocol.Reply.read(channel);
    if (reply.result() < 0) {
      throw reply.result() == -Errno.EIO
          ? SysfsLease.unwritable(reply.text())
          : location.error(reply.text().replace(AttachHosts.VARIABLE + ": ", ""));
    }
    return reply.body();
  }

  /** The sysfs trees that the server keeps in this folder. */
  SysfsMirror sysfs() {
    return sysfs;
  }

  /** Makes the folder and the socket, which {@link #remove} takes away. */
  public ServerSocketChannel listen() {
    try {
      makeFolder();
      removeStaleSocket();
      ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
      return bind(listener);
    } catch (IOException e) {
      throw new EnvironmentException(
          "cannot listen at " + socket() + ": " + e.getMessage(),
          "Set XDG_RUNTIME_DIR to a folder of yours with a short path");
    }
  }

  /** Removes the folder and what is in it, if this process made the socket. */
  public synchronized void remove() {
    if (isOurs) {
      isOurs = false;
      sysfs.close();
      socket().toFile().delete();
      folder.toFile().delete();
    }
  }

  private synchronized ServerSocketChannel bind(ServerSocketChannel listener) throws IOException {
    try {
      listener.bind(UnixDomainSocketAddress.of(socket()), BACKLOG);
    } catch (IOException e) {
      listener.close();
      folder.toFile().delete();
      throw e;
    }
    isOurs = true;
    sysfs.clear();
    Runtime.getRuntime().addShutdownHook(new Thread(this::remove, "weft-tidy"));
    return listener;
  }

  private void makeFolder() throws IOException {
    try {
      Files.createDirectory(folder, PosixFilePermissions.asFileAttribute(PRIVATE));
    } catch (FileAlreadyExistsException e) {
      requirePrivate();
    }
  }

  /** A server that was killed leaves its socket behind. */
  private void removeStaleSocket() throws IOException {
    if (!Files.exists(socket())) {
      return;
    }
    try {
      connect().close();
    } catch (ConnectException refused) {
      Files.delete(socket());
      return;
    }
    throw new EnvironmentException(
        "a server named '" + name + "' is running already", "Stop it, or choose another --name");
  }

  private SocketChannel connect() throws IOException {
    requirePrivate();
    return SocketChannel.open(UnixDomainSocketAddress.of(socket()));
  }

  /** Anyone can make a folder of this name in /tmp. */
  private void requirePrivate() throws IOException {
    Map<String, Object> found =
        Files.readAttributes(folder, "unix:uid,permissions,isDirectory", LinkOption.NOFOLLOW_LINKS);
    if (!found.equals(Map.of("uid", USER, "permissions", PRIVATE, "isDirectory", true))) {
      throw new EnvironmentException(
          folder + " is not a folder private to this user", "Remove it, or choose another --name");
    }
  }
}
