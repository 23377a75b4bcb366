package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.topology.Rate;

/** A link has trained below the width or the speed that both its ends support. */
final class SlowLink implements FindingRule {
  @Override
  public void run(Examination exam) {
    for (SubnetPort port : exam.links) {
      SubnetPort peer = port.farEnd();
      Rate rate = exam.site.rate(port).orElse(null);
      Rate best = port.bestRateWith(peer).orElse(null);
      if (rate == null || best == null || rate.max(best).equals(rate) || Ports.isInternal(port)) {
        continue;
      }
      boolean isSplit =
          rate.speed() == best.speed() && (Ports.isHalfOfPair(port) || Ports.isHalfOfPair(peer));
      if (!isSplit) {
        String cause = exam.link(port) + " runs at " + rate + ", and both ends support " + best;
        exam.warning(FindingKind.SLOW_LINK, Ports.ends(port), cause);
      }
    }
  }
}
