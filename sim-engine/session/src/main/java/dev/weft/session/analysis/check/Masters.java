package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.SmState;
import dev.weft.topology.text.Words;
import java.util.List;
import java.util.Locale;

/** A subnet needs exactly one master. */
final class Masters implements FindingRule {
  @Override
  public void run(Examination exam) {
    List<SubnetPort> masters = exam.inspection.masters();
    if (masters.size() > 1) {
      String cause =
          "the subnet managers on " + exam.names(masters) + " each say that they are master";
      exam.error(FindingKind.SEVERAL_MASTERS, masters, cause);
    } else if (masters.isEmpty() && exam.subnet.localPort().state() != PortState.DOWN) {
      List<SubnetPort> others =
          exam.subnet.endPorts().stream().filter(SubnetPort::hostsSm).toList();
      long waiting = exam.links.stream().filter(port -> !Ports.isActive(port)).count();
      List<String> states = others.stream().map(port -> describe(exam, port)).toList();
      String fault =
          states.isEmpty()
              ? "no port runs a subnet manager"
              : "no subnet manager is master: " + Words.some(states);
      String cost =
          waiting == 0 ? "" : ", which leaves " + Words.count(waiting, "link") + " inactive";
      exam.error(FindingKind.NO_MASTER, others, fault + cost);
    }
  }

  private static String describe(Examination exam, SubnetPort port) {
    SmState state = exam.inspection.managers.get(port);
    return exam.name(port)
        + (state == null ? " does not answer" : " is " + state.name().toLowerCase(Locale.ROOT));
  }
}
