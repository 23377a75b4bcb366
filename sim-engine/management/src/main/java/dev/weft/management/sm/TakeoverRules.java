package dev.weft.management.sm;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How far a manager may go in changing a subnet that works.
 *
 * @param isCareful true on hardware. It then keeps the routes, keys and QoS tables that its file
 *     says nothing of, and refuses to start where it cannot. A simulated fabric's file describes it
 *     whole.
 * @param stated the settings that the file or a flag gives, and does not leave to a default
 */
public record TakeoverRules(boolean isCareful, Set<Setting> stated) {
  /** A setting whose default must not be mistaken for a wish. */
  public enum Setting {
    ROUTING,
    M_KEY,
    M_KEY_PROTECTION,
    M_KEY_LEASE,
    ADAPTIVE_ROUTING
  }

  static final TakeoverRules DEFAULT = new TakeoverRules(false, Set.of());

  /** Whether the subnet is to stay as it is in this. */
  boolean keeps(Setting setting) {
    return isCareful && !stated.contains(setting);
  }

  TakeoverRules stating(Setting setting) {
    return new TakeoverRules(
        isCareful, Stream.concat(stated.stream(), Stream.of(setting)).collect(Collectors.toSet()));
  }
}
