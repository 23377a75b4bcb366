package dev.weft.cli.text;

import dev.weft.api.result.TraceResult;
import dev.weft.cli.output.Table;
import dev.weft.cli.output.Terminal;

/** A trace for people: one line for each link. */
public final class TraceSummary {
  private TraceSummary() {}

  public static void print(TraceResult trace, Terminal terminal) {
    terminal.println(trace.from() + " to " + trace.to() + ": " + trace.outcome().replace('_', ' '));
    Table table = new Table(0, 2, Table.right(4));
    int number = 0;
    for (TraceResult.Hop hop : trace.hops()) {
      table.add(++number, hop.from() + " -> " + hop.to(), hop.rate().orElse("unknown rate"));
    }
    table.print(terminal);
    trace.cause().ifPresent(cause -> terminal.println("  " + cause));
    CheckSummary.printCaveat(trace.adaptiveSwitches(), terminal);
  }
}
