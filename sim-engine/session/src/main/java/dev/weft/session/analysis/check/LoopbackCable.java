package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetPort;

/** A cable joins two ports of one node. */
final class LoopbackCable implements FindingRule {
  @Override
  public void run(CheckContext check) {
    for (SubnetPort port : check.links) {
      if (port.farEnd().node().equals(port.node())) {
        String cause = check.link(port) + " leads from a node back to itself";
        check.warning(FindingKind.LOOPBACK_CABLE, PortFacts.ends(port), cause);
      }
    }
  }
}
