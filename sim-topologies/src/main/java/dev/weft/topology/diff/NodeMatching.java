package dev.weft.topology.diff;

import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.capture.NodeNames;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** Pairs the nodes of two fabrics: by GUID, then by name, then by place in the cabling. */
final class NodeMatching {
  private final DiffSide before;
  private final DiffSide after;

  private NodeMatching(DiffSide before, DiffSide after) {
    this.before = before;
    this.after = after;
  }

  static void run(DiffSide before, DiffSide after) {
    NodeMatching matching = new NodeMatching(before, after);
    matching.pairBy(
        node -> node.isGuidAssumed() ? List.of() : List.of(node.guid()), GuidIdentity::areSame);
    matching.pairBy(GuidIdentity::guids, GuidIdentity::areSame);
    matching.pairBy(node -> List.of(node.name()), (one, other) -> true);
    matching.pairByPlace(NodeMatching::areAlike);
  }

  /** Gives a plan's remaining nodes those in their places that have no name to contradict it. */
  static void pairNameless(DiffSide plan, DiffSide fabric) {
    new NodeMatching(plan, fabric)
        .pairByPlace(
            (planned, found) ->
                !NodeNames.isNamed(found) && (planned.isSwitch() || !found.isSwitch()));
  }

  private void pairBy(Function<Node, List<?>> keys, BiPredicate<Node, Node> fits) {
    Map<Object, Integer> known = new HashMap<>();
    after
        .unpaired()
        .forEach(node -> keys.apply(after.node(node)).forEach(key -> known.put(key, node)));
    for (int node : before.unpaired().toArray()) {
      Node one = before.node(node);
      keys.apply(one).stream()
          .map(known::get)
          .filter(Objects::nonNull)
          .filter(partner -> after.partner(partner) == DiffSide.NONE)
          .filter(
              partner ->
                  one.kind() == after.node(partner).kind() && fits.test(one, after.node(partner)))
          .findFirst()
          .ifPresent(partner -> before.pair(node, after, partner));
    }
  }

  /** Works in rounds: paired hosts identify their leaves, and paired leaves their spines. */
  private void pairByPlace(BiPredicate<Node, Node> fits) {
    Map<Integer, Integer> found = new HashMap<>();
    do {
      found.clear();
      for (int node : before.unpaired().toArray()) {
        int partner = inPlaceOf(node, before, after);
        if (partner != DiffSide.NONE
            && inPlaceOf(partner, after, before) == node
            && fits.test(before.node(node), after.node(partner))) {
          found.put(node, partner);
        }
      }
      found.forEach((node, partner) -> before.pair(node, after, partner));
    } while (!found.isEmpty());
  }

  /** The unpaired node that has most of the cables which paired nodes had to this one. */
  private static int inPlaceOf(int node, DiffSide here, DiffSide there) {
    List<Integer> holders =
        here.farEnds
            .ofNode(node)
            .flatMap(end -> here.partner(end).flatMap(there.farEnds::of).stream())
            .map(PortRef::node)
            .toList();
    return holders.stream()
        .filter(holder -> there.partner(holder) == DiffSide.NONE)
        .filter(holder -> 2 * Collections.frequency(holders, holder) > holders.size())
        .findFirst()
        .orElse(DiffSide.NONE);
  }

  private static boolean areAlike(Node one, Node other) {
    return one.kind() == other.kind() && one.isHostAdapter() == other.isHostAdapter();
  }
}
