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

  static void link(Arguments arguments, ConsoleContext stage) {
    PortRef one = arguments.port();
    PortRef other = arguments.port();
    arguments.end();
    Cabling cabling = stage.testbed().cabling();
    if (one.equals(other)) {
      throw arguments.error("a port cannot be linked to itself");
    }
    for (PortRef end : List.of(one, other)) {
      if (end.port() == 0) {
        throw arguments.error(stage.name(end) + " takes no cable");
      }
      if (cabling.isPluggedIn(end)) {
        throw arguments.error(stage.name(end) + " is linked already");
      }
    }
    stage.emit(StepKind.ADD_CABLE.of(stage.name(one), stage.name(other)));
    // The cable that was between these two may be slower than a new one.
    cabling.add(
        cabling
            .at(one)
            .filter(old -> old.otherEnd(one).equals(other))
            .orElseGet(() -> stage.testbed().topology().cable(one, other, Optional.empty())));
  }

  static void unlink(Arguments arguments, ConsoleContext stage) {
    NodeOrPort target = soleTarget(arguments);
    Cabling cabling = stage.testbed().cabling();
    if (!target.isWholeNode() && !cabling.isPluggedIn(target.ports().get(0))) {
      throw arguments.error(target.text() + " is not linked");
    }
    stage.emit(StepKind.LINK_DOWN.of(target.text()));
    target.ports().forEach(cabling::unplug);
  }

  static void relink(Arguments arguments, ConsoleContext stage) {
    NodeOrPort target = soleTarget(arguments);
    Cabling cabling = stage.testbed().cabling();
    PortRef first = target.ports().get(0);
    if (!target.isWholeNode() && (cabling.at(first).isEmpty() || cabling.isPluggedIn(first))) {
      throw arguments.error(target.text() + " has no unlinked cable to restore");
    }
    stage.emit(StepKind.LINK_UP.of(target.text()));
    target.ports().forEach(cabling::plugIn);
  }

  static void clear(Arguments arguments, ConsoleContext stage) {
    NodeOrPort target = soleTarget(arguments);
    stage.emit(StepKind.LINK_CLEARED.of(target.text()));
    for (PortRef port : target.ports()) {
      stage.testbed().cabling().unplug(port);
      Port cleared = stage.testbed().port(port);
      cleared
          .info()
          .set(PortInfo.LID, Lids.NONE)
          .set(PortInfo.LMC, 0)
          .set(PortInfo.SM_LID, Lids.NONE);
      cleared.followInfo();
    }
  }

  private static NodeOrPort soleTarget(Arguments arguments) {
    NodeOrPort target = arguments.target();
    arguments.end();
    return target;
  }
}
