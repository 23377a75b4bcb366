package dev.weft.management.sm;

import dev.weft.management.discovery.PKeyTableReader;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.sa.SubnetView;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Stands in for {@link PartitionSetup} when the file has no partitions. It writes only to the
 * master's own port, and to ports that may have lost the keys that another manager gave them.
 */
final class PKeyRestoration {
  private final SweepContext sweep;
  private final InheritedPKeys keys;

  private PKeyRestoration(SweepContext sweep) {
    this.sweep = sweep;
    keys = sweep.inheritance().keys();
  }

  static void run(SweepContext sweep, Consumer<SubnetView.Membership> then) {
    InheritedPKeys keys = sweep.inheritance().keys();
    if (!keys.isPartitioned()) {
      then.accept(SubnetView.Membership.DEFAULT_ONLY);
      return;
    }
    keys.makeFullMember(sweep.subnet().localPort());
    Map<SubnetPort, List<Integer>> served = new HashMap<>();
    for (SubnetPort port : sweep.subnet().endPorts()) {
      served.put(port, PKeyTableReader.keysIn(keys.tableOf(port)));
    }
    sweep.forEach(
        "Restoring P_Keys",
        sweep.subnet().endPorts().stream().filter(keys::needsRestoring).toList(),
        new PKeyRestoration(sweep)::restore,
        () -> then.accept(port -> served.getOrDefault(port, List.of())));
  }

  /** Queue pairs are bound to indexes, so each key returns to its own. */
  private void restore(SubnetPort port) {
    char[] table = keys.tableOf(port);
    Runnable then = () -> restoreSwitchPort(port, PKeyTableReader.keysIn(table));
    UnaryOperator<char[]> arrange = held -> Arrays.copyOf(table, held.length);
    new PKeyTableWriter(sweep, new PortTableCache<>(), port, arrange, then).start();
  }

  private void restoreSwitchPort(SubnetPort port, List<Integer> wanted) {
    SubnetPort peer = port.peer();
    if (peer == null || !peer.node().isSwitch() || !mustEnforce(peer) || wanted.isEmpty()) {
      keys.noteRestored(port);
    } else {
      PartitionSetup.guard(
          sweep, new PortTableCache<>(), peer, wanted, () -> keys.noteRestored(port));
    }
  }

  /** A link that works is left to enforce or not, as it does. */
  private boolean mustEnforce(SubnetPort switchPort) {
    return switchPort.enforcesPKeys() || (keys.isEnforced() && !switchPort.isActive());
  }
}
