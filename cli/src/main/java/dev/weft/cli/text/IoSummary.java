package dev.weft.cli.text;

import dev.weft.api.result.IoResult;
import dev.weft.api.result.PingResult;
import dev.weft.topology.text.Units;
import dev.weft.topology.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** A run's I/O loads and pings, for people. */
final class IoSummary {
  private static final int PAUSES_SHOWN = 10;

  private IoSummary() {}

  static void print(IoResult load, LabelledRows rows) {
    rows.row(
        "I/O",
        "%s: %s and %s%s"
            .formatted(
                load.name(),
                Words.count(load.reads(), "read"),
                Words.count(load.writes(), "write"),
                LabelledRows.ifAny(load.failed(), "FAILED")));
    if (load.durationNs() > 0) {
      rows.detail(
          "throughput",
          Words.number(load.iops())
              + " IOPS, "
              + LabelledRows.throughput(load.bytes(), load.durationNs()));
      rows.times("latency", load.latencyNs());
    }
    if (load.verified() + load.unverified() > 0) {
      rows.detail("verified", verification(load));
    }
    load.limits().forEach(limit -> rows.detail("limit", limit.text()));
    printPauses(load, rows);
  }

  /** The longest few, in the order of their starts. */
  private static void printPauses(IoResult load, LabelledRows rows) {
    List<IoResult.Pause> shown =
        load.pauses().stream()
            .sorted(Comparator.comparingLong(IoResult.Pause::durationNs).reversed())
            .limit(PAUSES_SHOWN)
            .sorted(Comparator.comparingLong(IoResult.Pause::startNs))
            .toList();
    for (IoResult.Pause pause : shown) {
      rows.detail(
          "pause",
          String.format(
              Locale.ROOT,
              "at %.3f s for %s%s, %s to %s: %s",
              (double) pause.startNs() / 1e9,
              Units.time(pause.durationNs()),
              pause.resumed() ? "" : " and NOT RESUMED",
              pause.host(),
              pause.volume(),
              pause.text()));
    }
    long others = load.pauses().size() - shown.size() + load.unlistedPauses();
    if (others > 0) {
      rows.detail("pause", "and " + Words.number(others) + " more; see --json");
    }
  }

  static void print(PingResult ping, LabelledRows rows) {
    rows.row(
        "Ping",
        "%s: %s of %s answered%s"
            .formatted(
                ping.name(),
                Words.number(ping.answered()),
                Words.number(ping.sent()),
                LabelledRows.ifAny(ping.lost(), "LOST")));
    ping.rttNs().ifPresent(nanos -> rows.times("answered in", nanos));
    if (ping.lost() > 0) {
      rows.detail("unanswered", "for up to " + Units.time(ping.longestWaitNs()));
    }
    ping.problems().forEach(problem -> rows.detail("cause", problem));
  }

  private static String verification(IoResult load) {
    String compared =
        Words.count(load.verified(), "read")
            + (load.corrupt() == 0
                ? ", all intact"
                : LabelledRows.ifAny(load.corrupt(), "CORRUPT"));
    return (load.verified() == 0 ? "NOTHING" : compared)
        + (load.unverified() == 0
            ? ""
            : "; " + Words.count(load.unverified(), "read") + " of unknown data");
  }
}
