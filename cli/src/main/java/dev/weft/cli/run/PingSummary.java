package dev.weft.cli.run;

import dev.weft.cli.output.Terminal;
import dev.weft.sim.ipoib.PingFigures;
import dev.weft.sim.traffic.Units;
import dev.weft.topology.text.Words;
import java.io.IOException;

/** A run's pings, for people. */
final class PingSummary {
  private PingSummary() {}

  static void print(PingFigures ping, Terminal terminal) throws IOException {
    RunSummary.row(
        terminal,
        "Ping",
        "%s: %s of %s answered%s"
            .formatted(
                ping.name(),
                Words.number(ping.answered()),
                Words.number(ping.sent()),
                ping.lost() == 0 ? "" : ", " + Words.number(ping.lost()) + " LOST"));
    if (ping.answered() > 0) {
      TrafficSummary.detail(
          terminal, "answered in", TrafficSummary.percentiles(ping.roundTripNs()));
    }
    if (ping.lost() > 0) {
      TrafficSummary.detail(
          terminal, "unanswered", "for up to " + Units.time(ping.longestWaitNs()));
    }
    for (String problem : ping.problems()) {
      TrafficSummary.detail(terminal, "cause", problem);
    }
  }
}
