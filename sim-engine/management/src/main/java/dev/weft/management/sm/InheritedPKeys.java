package dev.weft.management.sm;

import dev.weft.management.discovery.PKeyTableReader;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.partition.Partitions;
import dev.weft.management.takeover.PortDefaults;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * The P_Key tables that ports held when they came to this manager. Without partitions in its file,
 * it serves these, and gives each back to a port that has lost it.
 */
final class InheritedPKeys {
  private static final char FULL_DEFAULT = (char) PartitionKeys.DEFAULT;
  private static final char LIMITED_DEFAULT = (char) Partitions.DEFAULT;
  private static final char[] FACTORY_TABLE = {FULL_DEFAULT};

  /** By port GUID, without the unused entries at their ends. */
  private final Map<Long, char[]> tables = new HashMap<>();

  private final Set<Long> unread = new HashSet<>();
  private final Set<Integer> partitions = new TreeSet<>();

  /** End ports whose own tables, or those of their switch ports, may have been reset. */
  private final Set<Long> toRestore = new HashSet<>();

  private boolean isPartitioned;
  private boolean hasLimitedMembers;
  private boolean isEnforced;

  /** Reads the ports that another manager has had. It must precede addressing, which hides that. */
  void read(SweepContext sweep, boolean readsAll, Runnable then) {
    SubnetPort own = sweep.subnet().localPort();
    Predicate<SubnetPort> isForeign =
        port ->
            port.smLid() != own.lid()
                || readsAll
                || (!unread.isEmpty() && unread.contains(port.guid()));
    List<SubnetPort> all = sweep.subnet().endPorts();
    List<SubnetPort> foreign =
        all.stream()
            .filter(PortDefaults::hadManager)
            .filter(isForeign.and(port -> port.keyCapacity() > 0))
            .toList();
    sweep.forEach(
        "Reading P_Keys",
        foreign,
        port -> read(sweep, port),
        () -> {
          all.stream()
              .filter(port -> isPartitioned && mayBeReset(port))
              .forEach(port -> toRestore.add(port.guid()));
          then.run();
        });
  }

  /** Loads the tables of an earlier run. If every port has rebooted, enforcement is assumed. */
  void recall(Map<Long, char[]> saved, boolean hasAllRebooted) {
    saved.forEach(this::hold);
    isEnforced |= hasAllRebooted;
  }

  /** Empty unless the subnet is partitioned. */
  Map<Long, char[]> tables() {
    return isPartitioned ? Collections.unmodifiableMap(tables) : Map.of();
  }

  /** Whether any port held more than a full member's default key. */
  boolean isPartitioned() {
    return isPartitioned;
  }

  /** Whether switches checked the keys of hosts. */
  boolean isEnforced() {
    return isEnforced;
  }

  Set<Integer> partitions() {
    return Collections.unmodifiableSet(partitions);
  }

  /** A new port joins only the default partition. It is limited if any other port is. */
  char[] tableOf(SubnetPort endPort) {
    return tables.getOrDefault(
        endPort.guid(), hasLimitedMembers ? new char[] {LIMITED_DEFAULT} : FACTORY_TABLE);
  }

  /** The table that a port had, if it now holds only what it is powered on with. */
  char[] beforeReset(SubnetPort endPort, char[] held) {
    char[] earlier = tables.get(endPort.guid());
    return earlier != null && Arrays.equals(held, Arrays.copyOf(FACTORY_TABLE, held.length))
        ? Arrays.copyOf(earlier, held.length)
        : held;
  }

  List<Integer> entriesOf(SubnetPort endPort) {
    return PKeyTableReader.entries(tableOf(endPort)).boxed().toList();
  }

  /** Limited members reach the SA only through a full one. */
  void makeFullMember(SubnetPort own) {
    char[] table = tableOf(own).clone();
    String entries = String.valueOf(table);
    if (entries.indexOf(FULL_DEFAULT) < 0) {
      int index = entries.indexOf(LIMITED_DEFAULT);
      table = index < 0 ? Arrays.copyOf(table, table.length + 1) : table;
      table[index < 0 ? table.length - 1 : index] = FULL_DEFAULT;
      toRestore.add(own.guid());
    }
    tables.put(own.guid(), table);
  }

  /** A table that could not be read is left alone. */
  boolean needsRestoring(SubnetPort endPort) {
    return toRestore.contains(endPort.guid()) && !unread.contains(endPort.guid());
  }

  void noteRestored(SubnetPort endPort) {
    toRestore.remove(endPort.guid());
  }

  boolean isUnread(SubnetPort endPort) {
    return unread.contains(endPort.guid());
  }

  private static boolean mayBeReset(SubnetPort port) {
    return !PortDefaults.hadManager(port) || (!port.node().isSwitch() && !port.isActive());
  }

  private void read(SweepContext sweep, SubnetPort port) {
    PKeyTableReader.read(
        sweep.smp(),
        port,
        table -> note(port, table),
        failure -> {
          unread.add(port.guid());
          sweep.reportFailure(port, "its P_Keys are unknown: " + failure, failure.request());
        });
  }

  private void note(SubnetPort port, char[] whole) {
    int length = whole.length;
    while (length > 0 && PartitionKeys.partition(whole[length - 1]) == 0) {
      length--;
    }
    hold(port.guid(), Arrays.copyOf(whole, length));
    unread.remove(port.guid());
    SubnetPort peer = port.peer();
    if (peer != null) {
      isEnforced |= peer.enforcesPKeys();
    }
  }

  private void hold(long portGuid, char[] table) {
    boolean isPlain = Arrays.equals(table, FACTORY_TABLE);
    tables.put(portGuid, isPlain ? FACTORY_TABLE : table);
    List<Integer> keys = PKeyTableReader.keysIn(table);
    keys.forEach(key -> partitions.add(PartitionKeys.partition(key)));
    isPartitioned |= !isPlain;
    hasLimitedMembers |= !keys.contains(PartitionKeys.DEFAULT);
  }
}
