package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.PortInfo;
import java.util.List;

/** A port hides its M_Key, or shows one that is not the master's. No key is ever printed. */
final class UnknownMKey implements FindingRule {
  @Override
  public void run(CheckContext check) {
    List<SubnetPort> masters = check.inspection.masters();
    for (SubnetPort port : check.subnet.endPorts()) {
      if (port.hidesKey()) {
        // A master that has brought the port up knows more keys than we were given.
        boolean isUp =
            port.exits().stream().noneMatch(each -> each.peer() != null && !each.isActive());
        check.report(
            FindingKind.UNKNOWN_M_KEY,
            isUp ? Severity.WARNING : Severity.ERROR,
            List.of(port),
            check.name(port)
                + " hides an unknown M_Key at protection level 1"
                + (isUp ? "" : ", and has not been brought up"));
      } else if (masters.size() == 1
          && !masters.get(0).hidesKey()
          && key(port) != 0
          && key(port) != key(masters.get(0))) {
        String cause = check.name(port) + " has another M_Key than the master's port";
        check.warning(FindingKind.UNKNOWN_M_KEY, List.of(port), cause);
      }
    }
  }

  private static long key(SubnetPort port) {
    return port.info().getLong(PortInfo.M_KEY);
  }
}
