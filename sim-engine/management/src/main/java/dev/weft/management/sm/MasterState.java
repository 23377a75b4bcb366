package dev.weft.management.sm;

import dev.weft.management.discovery.DiscoveryCache;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Lft;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.qos.PortTables;
import dev.weft.management.routing.RouteHistory;
import dev.weft.topology.Lids;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a master remembers from one sweep to the next, for as long as it alone has been writing. */
final class MasterState {
  /** End ports to read in the next sweep, by GUID, whatever their switches say. */
  private LongSet suspects = new LongOpenHashSet();

  /** Switches whose PortStateChange was cleared after their ports were read, which may hide one. */
  private final Set<Long> unverified = new HashSet<>();

  /** End ports, by GUID, that have been asked to register with our SA, and have not left since. */
  private final LongSet registered = new LongOpenHashSet();

  private PortTableCache<char[]> keyTables = new PortTableCache<>();
  private PortTableCache<PortTables> qosTables = new PortTableCache<>();
  private PortTableCache<CongestionSetup.Outcome> congestion = new PortTableCache<>();
  private Map<Long, Lft> tables = Map.of();
  private final GroupMemory groups = new GroupMemory();
  private final ExitMemory exits = new ExitMemory();
  private RouteHistory routes;
  private @Nullable Subnet subnet;
  private Set<Drain.Part> drained = Set.of();
  private boolean passesOverSilence;

  MasterState(RouteHistory routes) {
    this.routes = routes;
  }

  boolean isNew() {
    return subnet == null;
  }

  Optional<Subnet> subnet() {
    return Optional.ofNullable(subnet);
  }

  /** The cache for the next discovery. Ports that are suspected later wait for the one after. */
  DiscoveryCache takeDiscoveryCache() {
    DiscoveryCache cache =
        subnet == null
            ? DiscoveryCache.NONE
            : DiscoveryCache.of(subnet, suspects::contains, passesOverSilence);
    suspects = new LongOpenHashSet();
    passesOverSilence = false;
    return cache;
  }

  /** Makes the next sweep, a repair, not wait for the nodes that were silent in the last. */
  void passOverSilence() {
    passesOverSilence = true;
  }

  void suspect(SubnetPort endPort) {
    suspects.add(endPort.guid());
  }

  /** Makes the next sweep read every port and table. The routes stay as they are. */
  void doubtEverything() {
    subnet().ifPresent(known -> known.endPorts().forEach(this::suspect));
    unverified.clear();
    tables = new HashMap<>();
    groups.forgetAll();
    keyTables = new PortTableCache<>();
    qosTables = new PortTableCache<>();
    congestion = new PortTableCache<>();
  }

  void verifyLater(SubnetNode node) {
    unverified.add(node.port(0).guid());
  }

  /** Has the next sweep read the switches that await verification. Returns whether any do. */
  boolean suspectUnverified() {
    boolean any = !unverified.isEmpty();
    suspects.addAll(unverified);
    unverified.clear();
    return any;
  }

  /** Not a copy. */
  Set<Long> registered() {
    return registered;
  }

  PortTableCache<PortTables> qosTables() {
    return qosTables;
  }

  PortTableCache<CongestionSetup.Outcome> congestion() {
    return congestion;
  }

  PortTableCache<char[]> keyTables() {
    return keyTables;
  }

  /** Notes what this sweep drains, and returns what the last one did. */
  Set<Drain.Part> replaceDrained(Set<Drain.Part> parts) {
    Set<Drain.Part> before = drained;
    drained = parts;
    return before;
  }

  GroupMemory groups() {
    return groups;
  }

  ExitMemory exits() {
    return exits;
  }

  RouteHistory routes() {
    return routes;
  }

  /** The table that a switch holds, if we wrote all of it and nobody has touched it since. */
  Optional<Lft> tableOf(SubnetNode node) {
    return Optional.ofNullable(tables.get(node.guid()));
  }

  /** Takes tables that have just been read for known. */
  void assumeTables(List<SwitchTables> read) {
    tables = new HashMap<>();
    read.forEach(held -> tables.put(held.node().guid(), held.lft()));
  }

  /** Forgets the tables of switches that have rebooted or have had another manager. */
  void reconcile(Subnet found) {
    LongSet present = new LongOpenHashSet(found.endPorts().size());
    found.endPorts().forEach(port -> present.add(port.guid()));
    registered.retainAll(present);
    groups.reconcile(found, subnet == null ? Lids.NONE : subnet.localPort().lid());
    keyTables.reconcile(found);
    qosTables.reconcile(found);
    congestion.reconcile(found);
    if (subnet == null) {
      return;
    }
    for (SubnetNode node : found.switches()) {
      SubnetNode known = subnet.nodesByGuid().get(node.guid());
      if (known != null
          && (differ(SwitchInfo.LINEAR_TOP, node.switchInfo(), known.switchInfo())
              || differ(PortInfo.SM_LID, node.port(0).info(), known.port(0).info()))) {
        tables.remove(node.guid());
        groups.forget(node);
      }
    }
  }

  void remember(Subnet swept, RouteHistory computed, Map<Long, Lft> written) {
    subnet = swept;
    routes = computed;
    tables = written;
  }

  private static boolean differ(Field field, Struct one, Struct other) {
    return one.getLong(field) != other.getLong(field);
  }
}
