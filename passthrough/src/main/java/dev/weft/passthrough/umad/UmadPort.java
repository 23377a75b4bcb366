package dev.weft.passthrough.umad;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Rmpp;
import dev.weft.management.mad.sa.PortSetting;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Smp;
import dev.weft.passthrough.EnvironmentException;
import dev.weft.passthrough.Errno;
import dev.weft.passthrough.UmadHeader;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import jnr.ffi.Pointer;
import org.jspecify.annotations.Nullable;

/** A real port, through libibumad. */
public final class UmadPort implements MadPort, AutoCloseable {
  /** What a port may do to its fabric. */
  public enum Access {
    /** Reads, and sends no SMP. This alone works on a port without QP0. */
    READ_ONLY_QP1,
    READ_ONLY,
    READ_WRITE
  }

  private static final Set<Integer> READING_METHODS =
      Set.of(Mad.GET, Sa.GET_TABLE, Sa.GET_TRACE_TABLE, Sa.GET_MULTI);

  /** The kernel repeats an unacknowledged segment only this often. We repeat whole requests. */
  private static final int RMPP_RETRIES = 3;

  private static final int PATH_BYTES = 256;
  private static final int CLOSED = -1;

  private final NativeLibraries libraries;
  private final Libibumad umad;
  private final LocalPort local;
  private final Access access;
  private final Executor management;
  private final int fd;
  private final UmadAgents agents;
  private final UmadReceiver receiver;
  private final Map<Integer, Consumer<Mad>> listeners = new HashMap<>();
  private Consumer<Mad> responses = response -> {};
  private UmadBuffer outgoing = new UmadBuffer(Mad.BYTES);
  private int issm = CLOSED;

  /**
   * Opens a port of this machine.
   *
   * @param ca the device, or null for any
   * @param number the device's port, or 0 for any
   * @param management runs tasks on the thread that uses this port
   */
  public static UmadPort open(@Nullable String ca, int number, Access access, Executor management) {
    return new UmadPort(NativeLibraries.load(), ca, number, access, management);
  }

  UmadPort(
      NativeLibraries libraries,
      @Nullable String ca,
      int number,
      Access access,
      Executor management) {
    this.libraries = libraries;
    this.access = access;
    this.management = management;
    umad = libraries.umad();
    local =
        access == Access.READ_ONLY_QP1
            ? LocalPort.choose(umad, ca, number)
            : LocalPort.chooseWithQp0(umad, ca, number)
                .orElseThrow(() -> LocalPort.withoutQp0(umad, ca, number));
    fd = umad.umad_open_port(local.ca(), local.number());
    if (fd < 0) {
      throw cannotOpen("the umad device of " + local, libraries.errno().getAsInt());
    }
    agents = new UmadAgents(umad, fd);
    try {
      // The library knows which header the kernel uses only once a port is open.
      if (umad.umad_size() != UmadHeader.BYTES) {
        throw new EnvironmentException(
            "the kernel's umad interface is too old", "Use a later kernel");
      }
      if (access != Access.READ_ONLY_QP1) {
        agents.of(Smp.DIRECTED);
        agents.of(Smp.LID_ROUTED);
      }
    } catch (EnvironmentException e) {
      umad.umad_close_port(fd);
      throw e;
    }
    receiver =
        new UmadReceiver(
            umad,
            fd,
            mad -> management.execute(() -> dispatch(mad)),
            errno -> management.execute(() -> fail(errno)));
    receiver.start();
  }

  public LocalPort local() {
    return local;
  }

  /**
   * The port's setting, and whether it needs a GRH, as virtual functions do. Only the kernel's
   * refusal to send without one tells, so this sends the SA a Get, and awaits no answer.
   */
  public PortSetting probeSetting() {
    PortSetting setting = local.setting();
    Mad probe = Sa.request(new Mad(), Mad.GET, Sa.CLASS_PORT_INFO, setting.smLid());
    return trySend(probe.service(setting.saAddress()), 0)
        ? setting
        : setting.requiringGrh(local.subnetPrefix());
  }

  @Override
  public long guid() {
    return local.guid();
  }

  /**
   * A send that the kernel refuses, as it does when the link is down, is a lost MAD. A request for
   * an attribute of weft's own is never sent, and is answered here as unsupported.
   */
  @Override
  public void send(Mad mad, long timeoutNs) {
    trySend(mad, timeoutNs);
  }

  private boolean trySend(Mad mad, long timeoutNs) {
    if (mad.isResponse() || !READING_METHODS.contains(mad.get(Mad.METHOD))) {
      requireWriting("method 0x" + Integer.toHexString(mad.get(Mad.METHOD)));
    }
    if (Smp.isSmp(mad) && !mad.isResponse() && Attribute.isSimulatedOnly(mad.get(Mad.ATTRIBUTE))) {
      Mad refusal = Smp.respond(new Mad().copyFrom(mad), MadStatus.UNSUPPORTED_ATTRIBUTE);
      management.execute(() -> dispatch(refusal));
      return false;
    }
    if (mad.length() > outgoing.capacity()) {
      outgoing = new UmadBuffer(mad.length());
    }
    outgoing.write(mad);
    // Rounded up, as the kernel discards the response to a request with a timeout of 0.
    int timeoutMs = Math.toIntExact(-Math.floorDiv(-timeoutNs, TimeUnit.MILLISECONDS.toNanos(1)));
    int agent = agents.of(mad.get(Mad.CLASS));
    int retries = Rmpp.isActive(mad) ? RMPP_RETRIES : 0;
    return umad.umad_send(fd, agent, outgoing.memory(), mad.length(), timeoutMs, retries) >= 0;
  }

  @Override
  public void onResponse(Consumer<Mad> newReceiver) {
    responses = newReceiver;
  }

  @Override
  public void listen(int managementClass, Consumer<Mad> listener, int... methods) {
    agents.listen(managementClass, methods);
    listeners.put(managementClass, listener);
  }

  /** The port shows IsSM for as long as its issm device is held open. */
  @Override
  public void hostSm(Consumer<Mad> manager) {
    requireWriting("hosting a subnet manager");
    listen(Smp.DIRECTED, manager, Mad.GET, Mad.SET);
    listen(Smp.LID_ROUTED, manager, Mad.GET, Mad.SET, Mad.TRAP);
    // ibsim hands SA queries to whoever holds issm, and its library crashes if they have no agent.
    agents.of(MadClass.SUBNET_ADMINISTRATION);
    Pointer path = NativeLibraries.allocate(PATH_BYTES);
    if (umad.umad_get_issm_path(local.ca(), local.number(), path, PATH_BYTES) < 0) {
      throw cannotOpen("the issm device of " + local, 0);
    }
    String device = path.getString(0, PATH_BYTES, UTF_8);
    issm = libraries.libc().open(device, Libc.O_RDWR | Libc.O_NONBLOCK | Libc.O_CLOEXEC);
    if (issm == CLOSED) {
      throw cannotOpen(device, libraries.errno().getAsInt());
    }
  }

  @Override
  public void close() {
    if (issm != CLOSED) {
      libraries.libc().close(issm);
    }
    receiver.stop();
    umad.umad_close_port(fd);
  }

  private void dispatch(Mad mad) {
    Consumer<Mad> taker = mad.isResponse() ? responses : listeners.get(mad.get(Mad.CLASS));
    if (taker != null) {
      taker.accept(mad);
    }
  }

  private void fail(int errno) {
    throw new EnvironmentException(
        "cannot receive from " + local + " any more (errno " + errno + ")",
        "See the kernel's log: the device may have been reset or removed");
  }

  private void requireWriting(String what) {
    if (access != Access.READ_WRITE) {
      throw new IllegalStateException("a read-only port refuses " + what);
    }
  }

  private static EnvironmentException cannotOpen(String device, int errno) {
    if (errno == Errno.EACCES || errno == Errno.EPERM) {
      return new EnvironmentException(
          "no permission to open " + device,
          "Run as root, or give this user access to it in /dev/infiniband");
    }
    if (errno == Errno.EAGAIN) {
      return new EnvironmentException(
          "another subnet manager holds " + device,
          "Stop it, or choose another port with -C and -P");
    }
    return new EnvironmentException(
        "cannot open " + device,
        "Load the kernel's module with modprobe ib_umad; in a container, pass /dev/infiniband through");
  }
}
