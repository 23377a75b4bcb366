package dev.weft.cli.text;

import dev.weft.api.result.TraceResult;
import dev.weft.cli.output.Table;
import dev.weft.cli.output.Terminal;
import dev.weft.topology.hostlist.HostlistFolding;
import dev.weft.topology.text.Words;
import java.util.List;

/** A trace for people: one line for each link. */
public final class TraceSummary {
  private TraceSummary() {}

  public static void print(TraceResult trace, Terminal terminal) {
    Long paths = trace.paths();
    String count =
        paths == null
            ? ""
            : trace.isDelivered()
                ? ", by " + (paths == 1 ? "1 path" : "any of " + Words.number(paths) + " paths")
                : ", on this adaptive path";
    terminal.println(
        trace.from() + " to " + trace.to() + ": " + trace.outcome().replace('_', ' ') + count);
    Table table = new Table(0, 2, Table.right(4));
    int number = 0;
    for (TraceResult.Hop hop : trace.hops()) {
      List<String> choices = hop.choices();
      table.add(
          ++number,
          hop.from() + " -> " + hop.to(),
          hop.rate().orElse("unknown rate"),
          choices == null || choices.size() < 2 ? "" : "any of " + HostlistFolding.of(choices));
    }
    table.print(terminal);
    trace.cause().ifPresent(cause -> terminal.println("  " + cause));
    CheckSummary.printCaveat(trace.adaptiveSwitches(), terminal);
  }
}
