package dev.weft.management.sm;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.event.NodePort;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The links lost and found since the last sweep, each given by one of its ends. */
record LinkChanges(List<SubnetPort> lost, List<SubnetPort> found) {
  static final LinkChanges NONE = new LinkChanges(List.of(), List.of());

  private static final int LISTED = 4;

  private record End(long guid, int port) {}

  static LinkChanges between(Subnet before, Subnet after) {
    List<SubnetPort> lost = linksOnlyIn(before, after);
    boolean hasNoNewLink =
        before.linkedPorts().size() - 2 * lost.size() == after.linkedPorts().size();
    return new LinkChanges(lost, hasNoNewLink ? List.of() : linksOnlyIn(after, before));
  }

  void report(SmObserver timeline) {
    report(lost, true, timeline);
    report(found, false, timeline);
  }

  /** Whether a port now leads elsewhere, so that a route of the last sweep ends at another port. */
  boolean isRecabled() {
    return !Collections.disjoint(ends(lost), ends(found));
  }

  private static Set<End> ends(List<SubnetPort> links) {
    return links.stream()
        .flatMap(port -> Stream.of(port, port.farEnd()))
        .map(end -> new End(end.node().guid(), end.number()))
        .collect(Collectors.toSet());
  }

  private static List<SubnetPort> linksOnlyIn(Subnet subnet, Subnet other) {
    Long2ObjectMap<SubnetNode> others = other.nodesByGuid();
    Set<SubnetPort> only = new LinkedHashSet<>();
    SubnetNode node = null;
    SubnetNode twin = null;
    for (SubnetPort port : subnet.linkedPorts()) {
      if (!port.node().equals(node)) {
        node = port.node();
        twin = others.get(node.guid());
      }
      if (!hasSameLink(twin, port) && !only.contains(port.peer())) {
        only.add(port);
      }
    }
    return List.copyOf(only);
  }

  private static boolean hasSameLink(@Nullable SubnetNode twin, SubnetPort port) {
    SubnetPort peer = port.farEnd();
    SubnetPort twinsPeer =
        twin == null || port.number() > twin.portCount() ? null : twin.port(port.number()).peer();
    return twinsPeer != null
        && twinsPeer.number() == peer.number()
        && twinsPeer.node().guid() == peer.node().guid();
  }

  private static void report(List<SubnetPort> links, boolean areLost, SmObserver timeline) {
    for (SubnetPort end : links.subList(0, Math.min(LISTED, links.size()))) {
      NodePort far = end.farEnd().id();
      timeline.emit(
          areLost ? new SmEvent.LinkLost(end.id(), far) : new SmEvent.LinkFound(end.id(), far));
    }
    if (links.size() > LISTED) {
      timeline.emit(new SmEvent.MoreLinksChanged(areLost, links.size() - LISTED));
    }
  }
}
