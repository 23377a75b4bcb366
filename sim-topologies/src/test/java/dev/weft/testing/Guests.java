package dev.weft.testing;

import java.nio.file.Path;
import java.util.Map;

/** What {@code exec --vm} needs in a test. */
public final class Guests {
  /** The {@code XDG_CACHE_HOME} in which the driver is built, once for all tests. */
  public static final Path CACHE = Project.ROOT.resolve(".cache/guests");

  private Guests() {}

  /** Debian's kernel under software emulation, which is the same on any machine. */
  public static Map<String, String> environment() {
    return Map.of(
        "WEFT_KERNEL",
        Peers.kernel().toString(),
        "WEFT_NO_KVM",
        "1",
        "XDG_CACHE_HOME",
        CACHE.toString(),
        "PATH",
        Peers.tool("qemu-system-x86_64").getParent() + ":" + System.getenv("PATH"));
  }
}
