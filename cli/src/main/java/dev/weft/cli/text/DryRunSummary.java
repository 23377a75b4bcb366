package dev.weft.cli.text;

import dev.weft.cli.output.Table;
import dev.weft.cli.output.Terminal;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.session.result.DryRunResult;
import dev.weft.topology.text.Words;
import java.util.LinkedHashMap;
import java.util.stream.Collectors;

/** What a sweep would change, for people: one line for each kind of change. */
final class DryRunSummary {
  private DryRunSummary() {}

  static void print(DryRunResult dryRun, Terminal terminal) {
    terminal.println(
        dryRun.fields().isEmpty() && dryRun.tables().isEmpty()
            ? "--apply would change nothing."
            : "--apply would change:");
    dryRun.fields().stream()
        .collect(
            Collectors.groupingBy(DryRunSummary::kind, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (kind, changes) -> {
              DryRunResult.FieldChange first = changes.get(0);
              printKind(
                  kind,
                  changes.size(),
                  "from " + first.from() + " to " + first.to() + " on " + first.place(),
                  terminal);
            });
    if (!dryRun.tables().isEmpty()) {
      DryRunResult.TableChange first = dryRun.tables().get(0);
      printKind(
          "Forwarding table",
          dryRun.tables().size(),
          Words.count(first.entries(), "route") + " on " + first.place(),
          terminal);
    }
    if (!dryRun.sets().isEmpty()) {
      terminal.println(
          "It would send " + Words.count(dryRun.sets().size(), "Set") + "; --json lists them.");
    }
    terminal.println("serve --apply would also:");
    if (!dryRun.reregister().isEmpty()) {
      terminal.println(
          "  set ClientReregister on "
              + Words.count(dryRun.reregister().size(), "port")
              + ", whose clients then join their groups again");
    }
    terminal.println("  write the multicast tables afresh, as hosts join");
    Words.abridge(dryRun.sa())
        .forEach(change -> terminal.println("  change what the SA serves: " + change));
  }

  static void warn(DryRunResult dryRun, Terminal terminal) {
    dryRun
        .rival()
        .ifPresent(
            rival -> terminal.warn("--apply will not write while " + rival + " is in charge"));
    for (DryRunResult.Refusal refusal : dryRun.refusals()) {
      terminal.warn(
          (refusal.onlyServe() ? "serve " : "")
              + "--apply will refuse, because "
              + refusal.cause()
              + ". "
              + refusal.remedy());
    }
  }

  private static String kind(DryRunResult.FieldChange change) {
    return change.field()
        + (change.field().equals(PortInfo.STATE.name()) ? " to " + change.to() : "");
  }

  private static void printKind(String kind, int places, String example, Terminal terminal) {
    new Table(2, 1, Table.left(20))
        .add(kind, places == 1 ? example : Words.number(places) + " times, such as " + example)
        .print(terminal);
  }
}
