package dev.weft.session.question;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.session.result.Drawing;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.workload.traffic.LinkUsage;
import dev.weft.topology.EndPort;
import dev.weft.topology.Guids;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Puts a fabric into the form that a page draws. */
final class Drawings {
  /** What happened on a simulated fabric before it was looked at. */
  record History(
      Map<PortRef, LinkUsage.Shares> usage,
      List<Drawing.Outage> outages,
      List<Drawing.Series> series,
      long workloads) {
    static final History NONE = new History(Map.of(), List.of(), List.of(), 0);

    static History of(Testbed testbed, long zeroNs) {
      return new History(
          testbed.traffic().peakShares(),
          testbed.outages().all().stream()
              .map(
                  each ->
                      new Drawing.Outage(
                          each.part().node(),
                          each.part().port(),
                          each.fromNs() - zeroNs,
                          each.untilNs().isPresent() ? each.untilNs().getAsLong() - zeroNs : null))
              .toList(),
          testbed.traffic().loads().series().stream()
              .map(
                  each ->
                      new Drawing.Series(
                          each.name(),
                          each.points().stream()
                              .map(point -> List.of(point.timeNs() - zeroNs, point.bytes()))
                              .toList()))
              .toList(),
          testbed.traffic().loads().workloads());
    }
  }

  private Drawings() {}

  /** The LIDs are those of the subnet, if that could be read. */
  static Drawing of(
      Topology topology, List<Link> inactive, Optional<Subnet> subnet, History history) {
    Set<Link> isInactive = Set.copyOf(inactive);
    Map<Long, SubnetPort> byGuid = new HashMap<>();
    subnet.ifPresent(found -> found.endPorts().forEach(port -> byGuid.put(port.guid(), port)));
    return new Drawing(
        topology.nodes().stream().map(node -> node(node, byGuid)).toList(),
        topology.links().stream()
            .map(
                link ->
                    List.<Object>of(
                        link.rateLabel(),
                        !isInactive.contains(link),
                        end(link.a(), history.usage),
                        end(link.b(), history.usage)))
            .toList(),
        history.outages,
        history.series,
        history.workloads);
  }

  private static List<Object> node(Node node, Map<Long, SubnetPort> byGuid) {
    List<Object> fields =
        new ArrayList<>(
            List.of(
                node.name(),
                node.description(),
                Guids.format(node.guid()) + (node.isGuidAssumed() ? " (assumed)" : ""),
                node.isSwitch() ? "switch" : node.isHostAdapter() ? "host" : "other",
                node.portCount()));
    for (EndPort end : node.endPorts()) {
      SubnetPort found = byGuid.get(end.guid());
      fields.add(
          List.of(
              end.number(),
              Guids.format(end.guid()),
              found == null ? 0 : found.lid(),
              found == null ? 0 : 1 << found.lmc()));
    }
    return fields;
  }

  private static List<Number> end(PortRef end, Map<PortRef, LinkUsage.Shares> usage) {
    LinkUsage.Shares shares = usage.getOrDefault(end, new LinkUsage.Shares(0, 0));
    return List.of(
        end.node(),
        end.port(),
        Math.round(1000 * shares.busy()),
        Math.round(1000 * shares.stalled()));
  }
}
