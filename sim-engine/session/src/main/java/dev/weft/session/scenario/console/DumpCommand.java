package dev.weft.session.scenario.console;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.PhysicalState;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.simulator.fabric.device.Crossbar;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * ibsim's {@code DumpCommand}: nodes with their forwarding tables and ports, in its order of words.
 * Unlike ibsim's, it separates words by spaces, names speeds as {@code HDR}, and shows no date or
 * error rates.
 */
final class DumpCommand {
  private static final int LIDS_IN_A_ROW = 16;

  private DumpCommand() {}

  static void perform(IbsimArguments arguments, ConsoleContext console) {
    int[] nodes =
        arguments.hasMore()
            ? new int[] {arguments.target().node()}
            : IntStream.range(0, console.testbed().topology().nodes().size()).toArray();
    arguments.end();
    for (int index : nodes) {
      dumpNode(index, console);
    }
    console.reply("# dumped " + nodes.length + " nodes");
  }

  private static void dumpNode(int index, ConsoleContext console) {
    Device device = console.testbed().device(index);
    Node node = device.node();
    String kind =
        switch (node.kind()) {
          case SWITCH -> "Switch";
          case CA -> "Ca";
          case ROUTER -> "Router";
        };
    console.reply(
        "%s %d %s nodeguid %x sysimgguid %x"
            .formatted(
                kind,
                node.portCount(),
                console.ids().of(index),
                node.guid(),
                node.systemImageGuid()));
    if (node.isSwitch()) {
      dumpTable(device.crossbar(), console);
    }
    for (int number = node.isSwitch() ? 0 : 1; number <= node.portCount(); number++) {
      console.reply(describe(new PortRef(index, number), node, console));
    }
    console.reply("");
  }

  private static void dumpTable(Crossbar crossbar, ConsoleContext console) {
    Struct info = crossbar.info();
    int top = info.get(SwitchInfo.LINEAR_TOP);
    console.reply(
        "# linearcap %d FDBtop %d portchange %d"
            .formatted(
                info.get(SwitchInfo.LINEAR_CAP), top, info.get(SwitchInfo.PORT_STATE_CHANGE)));
    for (int first = 0; top > 0 && first <= top; first += LIDS_IN_A_ROW) {
      int last = Math.min(top, first + LIDS_IN_A_ROW - 1);
      StringBuilder row = new StringBuilder("# Forwarding table " + first + "-" + last + ":");
      for (int lid = first; lid <= last; lid++) {
        row.append(" [")
            .append(lid)
            .append(']')
            .append(Integer.toHexString(crossbar.outputPort(lid)).toUpperCase(Locale.ROOT));
      }
      console.reply(row.toString());
    }
  }

  private static String describe(PortRef place, Node node, ConsoleContext console) {
    Port port = console.testbed().port(place);
    Struct info = port.info();
    StringJoiner words = new StringJoiner(" ");
    words.add("%x [%d]".formatted(node.endPort(place.port()).guid(), place.port()));
    if (place.port() == 0) {
      words.add("\"Sma Port\"[0]");
    }
    console.testbed().cabling().beyond(place).map(console.ids()::of).ifPresent(words::add);
    if (place.port() == 0 || !node.isSwitch()) {
      words.add(
          "lid %d lmc %d smlid %d"
              .formatted(
                  info.get(PortInfo.LID), info.get(PortInfo.LMC), info.get(PortInfo.SM_LID)));
    }
    port.rate().ifPresent(rate -> words.add(rate.width() + " " + rate.speed()));
    String physical =
        switch (info.get(PortInfo.PHYSICAL_STATE)) {
          case PhysicalState.SLEEP -> "Sleep";
          case PhysicalState.DISABLED -> "Disabled";
          case PhysicalState.LINK_UP -> "LinkUp";
          default -> "Polling";
        };
    return words.add(port.state() + "/" + physical).toString();
  }
}
