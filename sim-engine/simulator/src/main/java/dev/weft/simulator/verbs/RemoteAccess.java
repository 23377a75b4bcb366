package dev.weft.simulator.verbs;

/**
 * What a far end may do. A request needs the leave of both the queue pair and the MR, in one
 * protection domain.
 */
public record RemoteAccess(int protectionDomain, boolean mayRead, boolean mayWrite) {
  /** For simulated software, which shares one domain. */
  public static final RemoteAccess FULL = new RemoteAccess(0, true, true);

  boolean allows(boolean isWrite) {
    return isWrite ? mayWrite : mayRead;
  }
}
