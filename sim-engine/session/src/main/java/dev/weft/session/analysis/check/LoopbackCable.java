package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetPort;

/** A cable joins two ports of one node. */
final class LoopbackCable implements FindingRule {
  @Override
  public void run(Examination exam) {
    for (SubnetPort port : exam.links) {
      if (port.farEnd().node().equals(port.node())) {
        String cause = exam.link(port) + " leads from a node back to itself";
        exam.warning(FindingKind.LOOPBACK_CABLE, Ports.ends(port), cause);
      }
    }
  }
}
