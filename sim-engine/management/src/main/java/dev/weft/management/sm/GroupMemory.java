package dev.weft.management.sm;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SwitchGroups;
import dev.weft.management.mad.smp.SwitchInfo;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a master knows of the switches' tables for adaptive routing. */
final class GroupMemory {
  /** By GUID. A master whose routes are static notes only whether they are enabled. */
  private final Map<Long, SwitchGroups> held = new HashMap<>();

  /** The switches that had no groups when they became ours. They stay here while they are away. */
  private final Set<Long> blank = new HashSet<>();

  Optional<SwitchGroups> of(SubnetNode node) {
    return Optional.ofNullable(held.get(node.guid()));
  }

  void remember(SubnetNode node, SwitchGroups groups) {
    held.put(node.guid(), groups);
  }

  void forget(SubnetNode node) {
    held.remove(node.guid());
  }

  void forgetAll() {
    held.clear();
  }

  void noteBlank(SubnetNode node) {
    blank.add(node.guid());
  }

  /**
   * For a master that writes no groups: whether another may have left some that we do not know of.
   */
  boolean mayHaveLeftovers(SubnetNode node) {
    return !blank.contains(node.guid()) && !held.containsKey(node.guid());
  }

  /** Groups are written after the LFT, so a switch that has never had an LFT has none. */
  void reconcile(Subnet found, int ownLid) {
    held.keySet().retainAll(found.nodesByGuid().keySet());
    for (SubnetNode node : found.switches()) {
      if (node.switchInfo().get(SwitchInfo.LINEAR_TOP) == 0) {
        noteBlank(node);
      } else if (node.port(0).smLid() != ownLid) {
        blank.remove(node.guid());
      }
    }
  }
}
