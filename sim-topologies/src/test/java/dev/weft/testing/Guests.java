package dev.weft.testing;

import java.util.Map;

/** What {@code exec --vm} needs in a test. */
public final class Guests {
  private Guests() {}

  /** Debian's kernel under software emulation, which is the same on any machine. */
  public static Map<String, String> environment() {
    return Map.of(
        "WEFT_KERNEL",
        Peers.kernel().toString(),
        "WEFT_NO_KVM",
        "1",
        "XDG_CACHE_HOME",
        Project.ROOT.resolve(".cache/guests").toString(),
        "PATH",
        Peers.tool("qemu-system-x86_64").getParent() + ":" + System.getenv("PATH"));
  }
}
