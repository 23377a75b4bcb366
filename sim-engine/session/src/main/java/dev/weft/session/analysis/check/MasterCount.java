package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.SmState;
import dev.weft.topology.text.Words;
import java.util.List;
import java.util.Locale;

/** A subnet needs exactly one master. */
final class MasterCount implements FindingRule {
  @Override
  public void run(CheckContext check) {
    List<SubnetPort> masters = check.inspection.masters();
    if (masters.size() > 1) {
      String cause =
          "the subnet managers on " + check.names(masters) + " each say that they are master";
      check.error(FindingKind.SEVERAL_MASTERS, masters, cause);
    } else if (masters.isEmpty() && check.subnet.localPort().state() != PortState.DOWN) {
      List<SubnetPort> others =
          check.subnet.endPorts().stream().filter(SubnetPort::hostsSm).toList();
      long waiting = check.links.stream().filter(port -> !PortFacts.isActive(port)).count();
      List<String> states = others.stream().map(port -> describe(check, port)).toList();
      String fault =
          states.isEmpty()
              ? "no port runs a subnet manager"
              : "no subnet manager is master: " + Words.some(states);
      String cost =
          waiting == 0 ? "" : ", which leaves " + Words.count(waiting, "link") + " inactive";
      check.error(FindingKind.NO_MASTER, others, fault + cost);
    }
  }

  private static String describe(CheckContext check, SubnetPort port) {
    SmState state = check.inspection.managers.get(port);
    return check.name(port)
        + (state == null ? " does not answer" : " is " + state.name().toLowerCase(Locale.ROOT));
  }
}
