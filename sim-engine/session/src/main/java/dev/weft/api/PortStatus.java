package dev.weft.api;

import java.util.Optional;

/**
 * A port as its device holds it.
 *
 * @param name in full, such as {@code node1/mlx5_0:1}
 * @param rate such as {@code 4xHDR}, while the link is up
 * @param lid 0 if it has none; for a switch's port, the switch's
 * @param peer the port at the far end, while the link is up
 */
public record PortStatus(
    String name, State state, Optional<String> rate, int lid, long guid, Optional<String> peer) {
  /** The logical state of the link. */
  public enum State {
    DOWN,
    INIT,
    ARMED,
    ACTIVE
  }
}
