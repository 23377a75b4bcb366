package dev.weft.passthrough.umad;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.cc.Cc;
import dev.weft.management.mad.sa.Sa;
import dev.weft.passthrough.EnvironmentException;
import java.util.HashMap;
import java.util.Map;
import jnr.ffi.Pointer;

/** The registrations of one open port. The kernel ends them all when the port is closed. */
final class UmadAgents {

  private static final int MASK_BYTES = 16;

  private final Libibumad umad;
  private final int fd;
  private final Map<Integer, Integer> byClass = new HashMap<>();

  UmadAgents(Libibumad umad, int fd) {
    this.umad = umad;
    this.fd = fd;
  }

  /** The agent by which to send a class, which is registered on first use. */
  int of(int managementClass) {
    return byClass.computeIfAbsent(managementClass, this::register);
  }

  /** Asks for the requests with these methods. Only one program on a port can have each. */
  void listen(int managementClass, int... methods) {
    byClass.put(managementClass, register(managementClass, methods));
  }

  private int register(int managementClass, int... methods) {
    Pointer mask = methods.length == 0 ? null : NativeLibraries.allocate(MASK_BYTES);
    for (int method : methods) {
      int word = method / Long.SIZE * Long.BYTES;
      requireNonNull(mask).putLongLong(word, mask.getLongLong(word) | (1L << method));
    }
    // The kernel segments and reassembles the SA's RMPP messages for us.
    boolean isSa = managementClass == MadClass.SUBNET_ADMINISTRATION;
    int version =
        isSa ? Sa.VERSION : managementClass == MadClass.CONGESTION_CONTROL ? Cc.VERSION : 1;
    int agent = umad.umad_register(fd, managementClass, version, (byte) (isSa ? 1 : 0), mask);
    if (agent < 0) {
      throw new EnvironmentException(
          "cannot register for management class 0x%02x".formatted(managementClass),
          mask == null
              ? "See the kernel's log, or choose another port with -C and -P"
              : "Stop the other subnet manager on this port, or choose another port with -C and -P");
    }
    return agent;
  }
}
