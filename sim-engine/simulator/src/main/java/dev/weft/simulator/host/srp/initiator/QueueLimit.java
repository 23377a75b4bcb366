package dev.weft.simulator.host.srp.initiator;

/**
 * The most commands that a disk, or else a connection, may have outstanding.
 *
 * @param key the setting that says so
 */
public record QueueLimit(String key, int commands, boolean isPerDisk) {
  static final String CREDITS = "queue_depth";

  public boolean isTheTargets() {
    return key.equals(CREDITS);
  }
}
