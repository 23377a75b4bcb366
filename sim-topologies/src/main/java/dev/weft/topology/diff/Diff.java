package dev.weft.topology.diff;

import dev.weft.topology.CanonicalOrder;
import dev.weft.topology.Guids;
import dev.weft.topology.Node;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NodeNames;
import dev.weft.topology.plan.CablingPlan;
import dev.weft.topology.plan.PlannedFabric;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** How one fabric differs from another. */
public record Diff(List<Difference<Node>> nodes, List<Difference<Cable>> cables) {
  public static Diff between(Topology earlier, Topology later) {
    DiffSide before = new DiffSide(earlier);
    DiffSide after = new DiffSide(later);
    NodeMatching.run(before, after);
    return new Diff(nodes(before, after), new CableDiff(before, after).differences());
  }

  /** A plan has only cables. {@code warn} is told of the nodes that only their places identify. */
  public static Diff fromPlan(CablingPlan plan, Topology fabric, Consumer<String> warn) {
    PlannedFabric planned = new PlannedFabric(plan, CanonicalOrder.of(fabric));
    DiffSide before = new DiffSide(planned.planned());
    DiffSide after = new DiffSide(planned.cabled());
    for (int node : before.unpaired().toArray()) {
      planned.namesake(node).ifPresent(partner -> before.pair(node, after, partner));
    }
    int[] absent = before.unpaired().toArray();
    NodeMatching.pairNameless(before, after);
    List<String> placed =
        IntStream.of(absent)
            .filter(node -> before.partner(node) != DiffSide.NONE)
            .mapToObj(node -> before.node(node).name())
            .toList();
    if (!placed.isEmpty()) {
      warn.accept(
          "nodes without a name are taken for "
              + Words.printable(Words.some(placed))
              + ", in whose places they are");
    }
    // A partial plan leaves many cables unlisted, which must not bury those that are wrong.
    List<Change> order = List.of(Change.MOVED, Change.REMOVED, Change.RATE, Change.ADDED);
    return new Diff(
        List.of(),
        new CableDiff(before, after)
            .differences().stream()
                .sorted(Comparator.comparingInt(cable -> order.indexOf(cable.change())))
                .toList());
  }

  /** For each node of the later fabric, the index of the node that it is in the earlier, or -1. */
  public static int[] counterparts(Topology earlier, Topology later) {
    DiffSide after = new DiffSide(later);
    NodeMatching.run(new DiffSide(earlier), after);
    return IntStream.range(0, later.nodes().size()).map(after::partner).toArray();
  }

  /** The GUID of a node, unless it is assumed, or is a plan's generated one. */
  public static Optional<String> guid(Node node) {
    return GuidIdentity.hasGuid(node) ? Optional.of(Guids.format(node.guid())) : Optional.empty();
  }

  /** The first GUID of a node's ports that is neither assumed nor generated. */
  public static Optional<String> portGuid(Node node) {
    return GuidIdentity.knownPorts(node).stream()
        .findFirst()
        .map(port -> Guids.format(port.guid()));
  }

  public int size() {
    return nodes.size() + cables.size();
  }

  private static List<Difference<Node>> nodes(DiffSide before, DiffSide after) {
    List<Difference<Node>> found = new ArrayList<>();
    for (int node = 0; node < before.topology.nodes().size(); node++) {
      if (before.isPartOfAnotherSwitch(node, after)) {
        continue;
      }
      Node was = before.node(node);
      int partner = before.partner(node);
      if (partner == DiffSide.NONE) {
        found.add(Difference.removed(was));
      } else {
        Node is = after.node(partner);
        boolean isAlone =
            before.isOnlyAdapterOfItsHost(node) && after.isOnlyAdapterOfItsHost(partner);
        change(was, is, isAlone).ifPresent(change -> found.add(Difference.of(change, was, is)));
      }
    }
    after
        .unpaired()
        .filter(node -> !after.isPartOfAnotherSwitch(node, before))
        .forEach(node -> found.add(Difference.added(after.node(node))));
    found.sort(Comparator.comparing(Difference::change));
    return found;
  }

  /** {@code isAlone} means a host's only adapter, whose device name a plan need not know. */
  private static Optional<Change> change(Node was, Node is, boolean isAlone) {
    boolean namesDiffer =
        NodeNames.isNamed(was) && NodeNames.isNamed(is) && !was.name().equals(is.name());
    if (GuidIdentity.areSame(was, is)) {
      // A file can call a node what it likes, while a capture goes by the description.
      boolean isRenamed = namesDiffer && !was.description().equals(is.description());
      return isRenamed ? Optional.of(Change.RENAMED) : Optional.empty();
    }
    if (GuidIdentity.areDistinct(was, is) || (namesDiffer && !was.host().equals(is.host()))) {
      return Optional.of(Change.REPLACED);
    }
    return namesDiffer && !isAlone ? Optional.of(Change.RENAMED) : Optional.empty();
  }
}
