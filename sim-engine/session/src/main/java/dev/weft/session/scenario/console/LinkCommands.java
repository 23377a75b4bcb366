package dev.weft.session.scenario.console;

import dev.weft.management.mad.smp.PortInfo;
import dev.weft.session.scenario.StepKind;
import dev.weft.simulator.fabric.Cabling;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.topology.Lids;
import dev.weft.topology.PortRef;
import java.util.List;
import java.util.Optional;

/** ibsim's commands for cables. What they unlink is only unplugged, as by {@code link_down}. */
final class LinkCommands {
  private LinkCommands() {}

  static void link(IbsimArguments arguments, ConsoleContext console) {
    PortRef one = arguments.port();
    PortRef other = arguments.port();
    arguments.end();
    Cabling cabling = console.testbed().cabling();
    if (one.equals(other)) {
      throw arguments.error("a port cannot be linked to itself");
    }
    for (PortRef end : List.of(one, other)) {
      if (end.port() == 0) {
        throw arguments.error(console.name(end) + " takes no cable");
      }
      if (cabling.isPluggedIn(end)) {
        throw arguments.error(console.name(end) + " is linked already");
      }
    }
    console.emit(StepKind.ADD_CABLE.of(console.name(one), console.name(other)));
    // The cable that was between these two may be slower than a new one.
    cabling.add(
        cabling
            .at(one)
            .filter(old -> old.otherEnd(one).equals(other))
            .orElseGet(() -> console.testbed().topology().cable(one, other, Optional.empty())));
  }

  static void unlink(IbsimArguments arguments, ConsoleContext console) {
    NodeOrPort target = soleTarget(arguments);
    Cabling cabling = console.testbed().cabling();
    if (!target.isWholeNode() && !cabling.isPluggedIn(target.ports().get(0))) {
      throw arguments.error(target.text() + " is not linked");
    }
    console.emit(StepKind.LINK_DOWN.of(target.text()));
    target.ports().forEach(cabling::unplug);
  }

  static void relink(IbsimArguments arguments, ConsoleContext console) {
    NodeOrPort target = soleTarget(arguments);
    Cabling cabling = console.testbed().cabling();
    PortRef first = target.ports().get(0);
    if (!target.isWholeNode() && (cabling.at(first).isEmpty() || cabling.isPluggedIn(first))) {
      throw arguments.error(target.text() + " has no unlinked cable to restore");
    }
    console.emit(StepKind.LINK_UP.of(target.text()));
    target.ports().forEach(cabling::plugIn);
  }

  static void clear(IbsimArguments arguments, ConsoleContext console) {
    NodeOrPort target = soleTarget(arguments);
    console.emit(StepKind.LINK_CLEARED.of(target.text()));
    for (PortRef port : target.ports()) {
      console.testbed().cabling().unplug(port);
      Port cleared = console.testbed().port(port);
      cleared
          .info()
          .set(PortInfo.LID, Lids.NONE)
          .set(PortInfo.LMC, 0)
          .set(PortInfo.SM_LID, Lids.NONE);
      cleared.followInfo();
    }
  }

  private static NodeOrPort soleTarget(IbsimArguments arguments) {
    NodeOrPort target = arguments.target();
    arguments.end();
    return target;
  }
}
