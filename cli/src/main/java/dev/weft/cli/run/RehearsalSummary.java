package dev.weft.cli.run;

import dev.weft.cli.output.Terminal;
import dev.weft.mad.Field;
import dev.weft.mad.smp.PortInfo;
import dev.weft.mad.smp.PortState;
import dev.weft.mad.smp.TableBlocks;
import dev.weft.sm.Rehearsal;
import dev.weft.sm.Secrets;
import dev.weft.topology.Guids;
import dev.weft.topology.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a sweep would change, for people: one line for each kind of change. */
final class RehearsalSummary {
  private RehearsalSummary() {}

  static boolean isEmpty(Rehearsal rehearsal) {
    return rehearsal.changes().isEmpty() && rehearsal.routesBySwitch().isEmpty();
  }

  static void print(Rehearsal rehearsal, Terminal terminal) throws IOException {
    terminal.println(
        isEmpty(rehearsal) ? "--apply would change nothing." : "--apply would change:");
    Map<String, List<Rehearsal.Change>> byKind = new LinkedHashMap<>();
    for (Rehearsal.Change change : rehearsal.changes()) {
      Field field = change.field();
      String kind =
          field.name() + (field.equals(PortInfo.STATE) ? " to " + value(field, change.to()) : "");
      byKind.computeIfAbsent(kind, unseen -> new ArrayList<>()).add(change);
    }
    for (Map.Entry<String, List<Rehearsal.Change>> kind : byKind.entrySet()) {
      Rehearsal.Change first = kind.getValue().get(0);
      String example =
          "from " + value(first.field(), first.from()) + " to " + value(first.field(), first.to());
      terminal.println(
          line(kind.getKey(), kind.getValue().size(), example + " on " + first.place()));
    }
    Map<String, Integer> routes = rehearsal.routesBySwitch();
    if (!routes.isEmpty()) {
      Map.Entry<String, Integer> first = routes.entrySet().iterator().next();
      String example = Words.count(first.getValue(), "route") + " on " + first.getKey();
      terminal.println(line("Forwarding table", routes.size(), example));
    }
    if (!rehearsal.sets().isEmpty()) {
      terminal.println(
          "It would send " + Words.count(rehearsal.sets().size(), "Set") + "; --json lists them.");
    }
  }

  /** What a manager that stays up would do besides. */
  static void printServing(Rehearsal rehearsal, Terminal terminal) throws IOException {
    terminal.println("serve --apply would also:");
    int ports = rehearsal.reregistrations().size();
    if (ports > 0) {
      terminal.println(
          "  set ClientReregister on "
              + Words.count(ports, "port")
              + ", whose clients then join their groups again");
    }
    terminal.println("  write the multicast tables afresh, as hosts join");
    for (String change : Words.abridge(rehearsal.saChanges())) {
      terminal.println("  change what the SA serves: " + change);
    }
  }

  static String value(Field field, long value) {
    if (Secrets.isKey(field)) {
      return value == 0 ? "none" : "a key";
    }
    if (field.equals(TableBlocks.P_KEYS.first())) {
      return "0x%04x".formatted(value);
    }
    if (field.equals(TableBlocks.TURNS.first())) {
      return (value >>> Byte.SIZE) + ":" + (value & 0xFF);
    }
    if (field.equals(PortInfo.STATE)) {
      return PortState.ofCode((int) value).toString();
    }
    return field.bits() == Long.SIZE ? Guids.format(value) : Long.toString(value);
  }

  private static String line(String kind, int places, String example) {
    return "  %-20s %s"
        .formatted(
            kind, places == 1 ? example : Words.number(places) + " times, such as " + example);
  }
}
