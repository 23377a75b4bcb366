package dev.weft.management.sm;

import dev.weft.management.takeover.SaState;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** What a manager saves for its restart, since devices never hold it or lose it in a reboot. */
public record SubnetMemory(Optional<Saved> saved, Consumer<Saved> save) {
  /** {@code keys} are the P_Key tables that another manager left, by port GUID. */
  public record Saved(long gidPrefix, SaState sa, Map<Long, char[]> keys) {}

  public static final SubnetMemory NONE = new SubnetMemory(Optional.empty(), served -> {});
}
