package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.topology.Rate;
import java.util.LinkedHashMap;
import java.util.Map;

/** A link has trained below the width or the speed that both its ends support. */
final class SlowLink implements FindingRule {
  @Override
  public void run(CheckContext check) {
    Map<SubnetPort, Finding> found = new LinkedHashMap<>();
    for (SubnetPort port : check.links) {
      SubnetPort peer = port.farEnd();
      Rate rate = check.site.rate(port).orElse(null);
      Rate best = port.bestRateWith(peer).orElse(null);
      if (rate == null
          || best == null
          || rate.max(best).equals(rate)
          || PortFacts.isInternal(port)
          || check.blames(port, FindingKind.LOOPBACK_CABLE)) {
        continue;
      }
      boolean isSplit =
          rate.speed() == best.speed()
              && (PortFacts.isHalfOfPair(port) || PortFacts.isHalfOfPair(peer));
      if (!isSplit) {
        String cause = check.link(port) + " runs at " + rate + ", and both ends support " + best;
        found.put(
            port,
            check.slow(
                FindingKind.SLOW_LINK, port, best, cause + BroadcastGroups.costOf(check, port)));
      }
    }
    check.addForLinks(found, "are slow");
  }
}
