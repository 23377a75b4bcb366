package dev.weft.management.sm;

import dev.weft.topology.Lids;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The LIDs that each port was last given, also while the port is away. */
public final class LidMemory {
  private final Consumer<Map<Long, LidBlock>> save;
  private Map<Long, LidBlock> byPortGuid;

  /** {@code save} gets every change before any port does, so a crash forgets no LID in use. */
  public LidMemory(Map<Long, LidBlock> saved, Consumer<Map<Long, LidBlock>> save) {
    byPortGuid = saved;
    this.save = save;
  }

  /** A memory that starts empty and lasts as long as the manager. */
  public static LidMemory unsaved() {
    return new LidMemory(Map.of(), changed -> {});
  }

  Optional<LidBlock> blockOf(long portGuid) {
    return Optional.ofNullable(byPortGuid.get(portGuid));
  }

  int lidOf(long portGuid) {
    LidBlock block = byPortGuid.get(portGuid);
    return block == null ? Lids.NONE : block.lid();
  }

  BitSet lids() {
    return lidsOf(byPortGuid);
  }

  /** Records an assignment. An absent port is forgotten if its LIDs have gone to another. */
  void update(Map<Long, LidBlock> assigned) {
    if (assigned.equals(byPortGuid)) {
      return;
    }
    BitSet taken = lidsOf(assigned);
    Map<Long, LidBlock> updated = new HashMap<>(assigned);
    byPortGuid.forEach(
        (guid, block) -> {
          if (taken.get(block.lid(), block.last() + 1).isEmpty()) {
            updated.putIfAbsent(guid, block);
          }
        });
    if (!updated.equals(byPortGuid)) {
      save.accept(Collections.unmodifiableMap(updated));
      byPortGuid = updated;
    }
  }

  private static BitSet lidsOf(Map<Long, LidBlock> blocks) {
    BitSet lids = new BitSet();
    blocks.values().forEach(block -> lids.set(block.lid(), block.last() + 1));
    return lids;
  }
}
