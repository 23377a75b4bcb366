package dev.weft.topology.file;

import dev.weft.topology.Link;
import dev.weft.topology.Mtu;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.hostlist.NameRun;
import dev.weft.topology.tree.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes links, with each regular bundle of cables on one line. */
final class LinkEntries {
  /** What cables must have in common to share a line. */
  private record Likeness(List<String> left, List<String> right, Tree.Mapping settings) {}

  private record Bundle(NameRun left, NameRun right) {
    Optional<Bundle> join(Bundle next) {
      return left.join(next.left).flatMap(a -> right.join(next.right).map(b -> new Bundle(a, b)));
    }
  }

  private final Topology topology;
  private final Map<String, Integer> nodesByHost = new HashMap<>();

  LinkEntries(Topology topology) {
    this.topology = topology;
    topology.nodes().forEach(node -> nodesByHost.merge(node.host(), 1, Integer::sum));
  }

  List<Tree> all() {
    Map<Likeness, List<Bundle>> alike = new LinkedHashMap<>();
    for (Link link : topology.links()) {
      boolean hostFirst = topology.node(link.a()).isSwitch() && !topology.node(link.b()).isSwitch();
      NameRun left = NameRun.of(name(hostFirst ? link.b() : link.a()));
      NameRun right = NameRun.of(name(hostFirst ? link.a() : link.b()));
      Likeness likeness = new Likeness(left.outline(), right.outline(), settings(link));
      alike.computeIfAbsent(likeness, key -> new ArrayList<>()).add(new Bundle(left, right));
    }
    List<Tree> entries = new ArrayList<>();
    alike.forEach(
        (likeness, cables) ->
            NameRun.fold(cables, Bundle::join)
                .forEach(bundle -> entries.add(entry(bundle, likeness.settings))));
    return entries;
  }

  private static Tree entry(Bundle bundle, Tree.Mapping settings) {
    String ends = bundle.left + LinkEnds.SEPARATOR + bundle.right;
    if (settings.entries().isEmpty()) {
      return Fields.tree(ends);
    }
    Fields fields = new Fields();
    fields.put(Cables.ENDS.name(), ends);
    settings.entries().forEach(setting -> fields.put(setting.key(), setting.value()));
    return fields.toTree();
  }

  private Tree.Mapping settings(Link link) {
    Node a = topology.node(link.a());
    Node b = topology.node(link.b());
    Rate trainedRate = a.rate().min(b.rate());
    Mtu trainedMtu = a.mtu().min(b.mtu());
    Fields fields = new Fields();
    fields.putUnless(NodeKeys.RATE, link.rate(), trainedRate);
    fields.putUnless(Cables.RATE_ASSUMED, link.isRateAssumed(), false);
    fields.putUnless(NodeKeys.MTU, link.mtu(), trainedMtu);
    return fields.toTree();
  }

  /** The shortest name that can mean no other port. */
  private String name(PortRef port) {
    Node node = topology.node(port);
    String name = nodesByHost.getOrDefault(node.host(), 0) == 1 ? node.host() : node.name();
    return node.portCount() == 1 ? name : name + ":" + port.port();
  }
}
