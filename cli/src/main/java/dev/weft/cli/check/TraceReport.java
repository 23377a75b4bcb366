package dev.weft.cli.check;

import dev.weft.check.Trace;
import dev.weft.cli.output.AdaptiveSwitches;
import dev.weft.cli.output.Json;
import dev.weft.cli.output.Terminal;
import dev.weft.topology.Rate;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;

/** A trace for people and as JSON. */
public record TraceReport(String from, String to, Trace trace, AdaptiveSwitches adaptive) {
  public void print(Terminal terminal) throws IOException {
    terminal.println(from + " to " + to + ": " + trace.outcome().id().replace('_', ' '));
    int width = trace.hops().stream().mapToInt(hop -> link(hop).length()).max().orElse(1);
    int number = 0;
    for (Trace.Hop hop : trace.hops()) {
      terminal.println(
          String.format(
              Locale.ROOT,
              "%4d  %-" + width + "s  %s",
              ++number,
              link(hop),
              hop.rate().map(Rate::toString).orElse("unknown rate")));
    }
    if (!trace.cause().isEmpty()) {
      terminal.println("  " + trace.cause());
    }
    adaptive.print(terminal);
  }

  public void writeJson(Writer out) throws IOException {
    Json.indented(
        out,
        json -> {
          json.writeStringField("from", from);
          json.writeStringField("to", to);
          json.writeStringField("outcome", trace.outcome().id());
          json.writeStringField("cause", trace.cause().isEmpty() ? null : trace.cause());
          Json.objects(
              json,
              "hops",
              trace.hops(),
              hop ->
                  fields -> {
                    fields.writeStringField("from", hop.from().toString());
                    fields.writeStringField("to", hop.to().toString());
                    fields.writeStringField("rate", hop.rate().map(Rate::toString).orElse(null));
                  });
          adaptive.writeTo(json);
        });
  }

  private static String link(Trace.Hop hop) {
    return hop.from() + " -> " + hop.to();
  }
}
