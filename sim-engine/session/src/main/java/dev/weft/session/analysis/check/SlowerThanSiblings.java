package dev.weft.session.analysis.check;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Rate;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A link is slower than most of those between its switch and devices of the same model. This shows
 * what {@link SlowLink} cannot where a device claims no more than it has trained to, as in a
 * capture.
 */
final class SlowerThanSiblings implements FindingRule {
  /** Up to Quantum-2, a switch has more ports than this only when they are split. */
  private static final int MAX_WHOLE_PORTS = 65;

  /** Faults come singly, and adapters of an older generation in batches. */
  private static final int BATCH = 3;

  private record Model(NodeKind kind, int vendor, int device) {
    static Model beyond(SubnetPort port) {
      SubnetNode node = port.farEnd().node();
      return new Model(
          node.kind(), node.info().get(NodeInfo.VENDOR_ID), node.info().get(NodeInfo.DEVICE_ID));
    }
  }

  @Override
  public void run(CheckContext check) {
    for (SubnetNode node : check.subnet.switches()) {
      node.physicalPorts().stream()
          .filter(port -> port.peer() != null && !PortFacts.isInternal(port))
          .filter(port -> check.site.rate(port).isPresent())
          .collect(Collectors.groupingBy(Model::beyond, LinkedHashMap::new, Collectors.toList()))
          .values()
          .forEach(siblings -> compare(check, siblings));
    }
  }

  private static void compare(CheckContext check, List<SubnetPort> siblings) {
    Map<Rate, List<SubnetPort>> byRate =
        siblings.stream()
            .collect(
                Collectors.groupingBy(
                    port -> port.rate().orElseThrow(), LinkedHashMap::new, Collectors.toList()));
    List<SubnetPort> most = Collections.max(byRate.values(), Comparator.comparingInt(List::size));
    Rate usual = most.get(0).rate().orElseThrow();
    // Where more than a third differ, the switch serves two generations.
    if (3 * most.size() < 2 * siblings.size()) {
      return;
    }
    for (SubnetPort port : siblings) {
      Rate rate = port.rate().orElseThrow();
      if (rate.dataGbps() < usual.dataGbps()
          && !isByDesign(port, rate, usual, requireNonNull(byRate.get(rate)).size())
          && !check.blames(
              port,
              FindingKind.LOOPBACK_CABLE,
              FindingKind.SLOW_LINK,
              FindingKind.SLOWER_THAN_SIBLINGS)) {
        String cause =
            "%s runs at %s, and %d of that switch's %d links to the same model run at %s"
                .formatted(check.link(port), rate, most.size(), siblings.size(), usual);
        check.add(check.slow(FindingKind.SLOWER_THAN_SIBLINGS, port, usual, cause));
      }
    }
  }

  private static boolean isByDesign(SubnetPort port, Rate rate, Rate usual, int alike) {
    if (rate.width() != usual.width()) {
      return rate.speed() == usual.speed()
          && PortFacts.ends(port).stream().anyMatch(SlowerThanSiblings::isSplit);
    }
    // A switch that could do better would have made this a slow link.
    return alike >= BATCH || port.farEnd().node().isSwitch();
  }

  private static boolean isSplit(SubnetPort port) {
    return PortFacts.isHalfOfPair(port)
        || (PortFacts.isHalf(port) && port.node().portCount() > MAX_WHOLE_PORTS);
  }
}
