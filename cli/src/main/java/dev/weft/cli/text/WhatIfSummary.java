package dev.weft.cli.text;

import dev.weft.api.result.WhatIfResult;
import dev.weft.cli.output.Table;
import dev.weft.cli.output.Terminal;
import dev.weft.topology.hostlist.HostlistFolding;
import dev.weft.topology.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** What {@code what-if} found, for people: the worst few failures of each sort. */
public final class WhatIfSummary {
  private static final int SHOWN = 10;

  private WhatIfSummary() {}

  public static void print(WhatIfResult result, Terminal terminal) {
    List<WhatIfResult.Failure> failures = result.failures();
    terminal.println(
        "%s: %s tried; as it is, %s"
            .formatted(
                result.name(),
                Words.count(failures.size(), "failure"),
                result
                    .busiest()
                    .map(
                        port ->
                            "the busiest link has "
                                + Words.number(result.load())
                                + " routes, from "
                                + port)
                    .orElse("no route passes between switches")));
    if (failures.size() == 1) {
      table("The failure", failures, result, terminal);
    } else {
      table(
          "Cutting hosts or their ports off",
          failures.stream().filter(failure -> failure.portsCutOff() > 0).toList(),
          result,
          terminal);
      table(
          "Raising the busiest link's load",
          failures.stream()
              .filter(failure -> failure.rise() > 0)
              .sorted(WhatIfResult.Failure.BY_LOAD)
              .toList(),
          result,
          terminal);
    }
    CheckSummary.printCaveat(result.adaptiveSwitches(), terminal);
  }

  private static void table(
      String title, List<WhatIfResult.Failure> rows, WhatIfResult result, Terminal terminal) {
    terminal.println("");
    terminal.println(
        title
            + (result.failures().size() == 1
                ? ""
                : ": " + (rows.isEmpty() ? "none" : Words.number(rows.size()))));
    if (rows.isEmpty()) {
      return;
    }
    Table table =
        new Table(
            2, 2, Table.left(0), Table.right(5), Table.right(5), Table.right(9), Table.right(7));
    table.add("Failure", "Hosts", "Ports", "Load", "Rise", "Busiest link; cut off");
    for (WhatIfResult.Failure failure : rows.subList(0, Math.min(SHOWN, rows.size()))) {
      table.add(
          failure.name(),
          Words.number(failure.hostsCutOff().size()),
          Words.number(failure.portsCutOff()),
          Words.number(failure.load()),
          result.load() == 0
              ? "-"
              : String.format(Locale.ROOT, "%+.1f%%", 100.0 * failure.rise() / result.load()),
          details(failure));
    }
    table.print(terminal);
    if (rows.size() > SHOWN) {
      terminal.println("  and " + Words.number(rows.size() - SHOWN) + " more, which --json lists");
    }
  }

  private static String details(WhatIfResult.Failure failure) {
    StringJoiner lost = new StringJoiner(" and ", "; ", "").setEmptyValue("");
    if (!failure.hostsCutOff().isEmpty()) {
      lost.add(HostlistFolding.of(failure.hostsCutOff()));
    }
    if (failure.smCutOff()) {
      lost.add("the master SM");
    }
    return failure.busiest().orElse("-") + lost;
  }
}
