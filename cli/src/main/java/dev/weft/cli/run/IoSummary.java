package dev.weft.cli.run;

import dev.weft.cli.output.Terminal;
import dev.weft.sim.srp.load.IoFigures;
import dev.weft.sim.srp.load.IoLimit;
import dev.weft.sim.traffic.Units;
import dev.weft.topology.text.Words;
import java.io.IOException;

/** A run's I/O loads, for people. */
final class IoSummary {
  private IoSummary() {}

  static void print(IoFigures load, Terminal terminal) throws IOException {
    RunSummary.row(
        terminal,
        "I/O",
        "%s: %s and %s%s"
            .formatted(
                load.name(),
                Words.count(load.reads(), "read"),
                Words.count(load.writes(), "write"),
                load.failed() == 0 ? "" : ", " + Words.number(load.failed()) + " FAILED"));
    if (load.durationNs() > 0) {
      TrafficSummary.detail(
          terminal,
          "throughput",
          "%s IOPS, %s: %s in %s"
              .formatted(
                  Words.number(load.iops()),
                  Units.gbps(load.gbps()),
                  Units.bytes(load.bytes()),
                  Units.time(load.durationNs())));
      TrafficSummary.detail(terminal, "latency", TrafficSummary.percentiles(load.latencyNs()));
    }
    if (load.verified() + load.unverified() > 0) {
      TrafficSummary.detail(terminal, "verified", verification(load));
    }
    for (IoLimit limit : load.limits()) {
      TrafficSummary.detail(terminal, "limit", limit.text());
    }
  }

  private static String verification(IoFigures load) {
    String compared =
        Words.count(load.verified(), "read")
            + (load.corrupt() == 0
                ? ", all intact"
                : ", " + Words.number(load.corrupt()) + " CORRUPT");
    return (load.verified() == 0 ? "NOTHING" : compared)
        + (load.unverified() == 0
            ? ""
            : "; " + Words.count(load.unverified(), "read") + " of unknown data");
  }
}
