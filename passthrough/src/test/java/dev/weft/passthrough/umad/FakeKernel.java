package dev.weft.passthrough.umad;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import jnr.ffi.Pointer;

/**
 * libibumad on a Linux kernel, for what ibsim cannot show. It follows umad_recv and umad_open_port
 * in libibumad's umad.c, and send_handler and copy_recv_mad in the kernel's user_mad.c. It uses
 * offsets of its own, so that it does not share a mistake with the code under test.
 */
@SuppressWarnings("checkstyle:MethodName")
final class FakeKernel implements Libibumad, Libc {
  record Port(String ca, int number, int state, String linkLayer) {}

  record Sent(int agent, ByteBuffer header, byte[] mad, int timeoutMs, int retries) {}

  private record Queued(int status, byte[] mad) {}

  private static final int HEADER = 64;

  final List<Port> ports = new ArrayList<>(List.of(new Port("mlx5_0", 1, 2, "InfiniBand")));
  final List<String> calls = new CopyOnWriteArrayList<>();
  final List<Sent> sent = new ArrayList<>();

  /** These have no QP0, and send nothing without a GRH. */
  final Set<String> virtualFunctions = new HashSet<>();

  /** The 24 bytes from grh_present to flow_label of whatever arrives. */
  volatile byte[] grh = new byte[24];

  int umadErrno;
  int issmErrno;
  volatile boolean isDeviceGone;

  private final BlockingDeque<Queued> queue = new LinkedBlockingDeque<>();
  private int errno;
  private int agents;
  private boolean isOpen;
  private boolean isVirtual;

  NativeLibraries libraries() {
    return new NativeLibraries(this, this, () -> errno);
  }

  /** A MAD or a reassembled RMPP message arrives from LID 0x1234, queue pair 7, SL 3, P_Key 2. */
  void deliver(byte[] mad) {
    queue.add(new Queued(0, mad));
  }

  /** The first 24 bytes of a request come back with a status of ETIMEDOUT. */
  void timeOut(Sent request) {
    queue.add(new Queued(110, Arrays.copyOf(request.mad, 24)));
  }

  @Override
  public int umad_recv(int fd, Pointer umad, Pointer length, int timeoutMs) {
    if (isDeviceGone) {
      return -5;
    }
    Queued next = poll(timeoutMs);
    if (next == null) {
      return -110;
    }
    int room = length.getInt(0);
    if (room < Math.min(256, next.mad.length)) {
      queue.addFirst(next);
      return -22;
    }
    umad.putInt(4, next.status);
    umad.put(20, new byte[] {0, 0, 0, 7, 0, 0, 0, 0, 0x12, 0x34, 3}, 0, 11);
    umad.put(32, grh, 0, grh.length);
    umad.putShort(56, (short) 2);
    umad.put(HEADER, next.mad, 0, Math.min(room, next.mad.length));
    length.putInt(0, next.mad.length);
    if (room < next.mad.length) {
      calls.add("ENOSPC");
      queue.addFirst(next);
      return -28;
    }
    return 0;
  }

  private Queued poll(int timeoutMs) {
    try {
      return queue.poll(timeoutMs, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public int umad_send(int fd, int agent, Pointer umad, int length, int timeoutMs, int retries) {
    byte[] header = new byte[HEADER];
    byte[] mad = new byte[length];
    umad.get(0, header, 0, HEADER);
    umad.get(HEADER, mad, 0, length);
    if (isVirtual && header[32] == 0) {
      return -5;
    }
    sent.add(new Sent(agent, ByteBuffer.wrap(header), mad, timeoutMs, retries));
    return 0;
  }

  @Override
  public int umad_register(int fd, int managementClass, int version, byte rmpp, Pointer methods) {
    if (isVirtual && (managementClass & 0x7f) == 1) {
      return -1;
    }
    long mask = methods == null ? 0 : methods.getLongLong(0);
    calls.add(
        "register class %x version %d rmpp %d methods %x"
            .formatted(managementClass, version, rmpp, mask));
    return agents++;
  }

  @Override
  public int umad_get_port(String ca, int number, Pointer result) {
    Optional<Port> found =
        ports.stream()
            .filter(
                port ->
                    (ca == null || port.ca.equals(ca)) && (number == 0 || port.number == number))
            .findFirst();
    found.ifPresent(
        port -> {
          result.putString(0, port.ca, 20, UTF_8);
          result.putInt(20, port.number);
          result.putInt(40, port.state);
          result.put(56, new byte[] {(byte) 0xfe, (byte) 0x80, 0, 0, 0, 0, 0, 9}, 0, 8);
          result.put(64, new byte[] {1, 2, 3, 4, 5, 6, 7, 8}, 0, 8);
          result.putString(88, port.linkLayer, 20, UTF_8);
        });
    return found.isPresent() ? 0 : -5;
  }

  /** Without any device, the library still names one. */
  @Override
  public int umad_get_cas_names(Pointer names, int max) {
    List<String> cas =
        ports.isEmpty() ? List.of("mthca0") : ports.stream().map(Port::ca).distinct().toList();
    for (int i = 0; i < cas.size(); i++) {
      names.putString(20L * i, cas.get(i), 20, UTF_8);
    }
    return cas.size();
  }

  /** Whatever open(2) says, the library returns EIO; only errno tells the cause. */
  @Override
  public int umad_open_port(String ca, int port) {
    isVirtual = virtualFunctions.contains(ca);
    errno = umadErrno;
    isOpen = errno == 0;
    return isOpen ? 3 : -5;
  }

  @Override
  public long umad_size() {
    return isOpen ? HEADER : HEADER - 8;
  }

  @Override
  public int umad_get_issm_path(String ca, int port, Pointer path, int max) {
    path.putString(0, "/dev/infiniband/issm0", max, UTF_8);
    return 0;
  }

  @Override
  public int open(String path, int flags) {
    calls.add("open " + path + ((flags & 0x800) == 0 ? " and block" : ""));
    errno = issmErrno;
    return errno == 0 ? 4 : -1;
  }

  @Override
  public int close(int fd) {
    calls.add("close " + fd);
    return 0;
  }

  @Override
  public int umad_close_port(int fd) {
    return close(fd);
  }

  @Override
  public int umad_init() {
    return 0;
  }

  @Override
  public int umad_release_port(Pointer port) {
    return 0;
  }
}
