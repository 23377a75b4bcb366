package dev.weft.cli.text;

import dev.weft.api.result.Percentiles;
import dev.weft.cli.output.Table;
import dev.weft.cli.output.Terminal;
import dev.weft.topology.text.Units;
import dev.weft.topology.text.Words;

/** The rows of a run's summary: a label and a text, with details below. */
record LabelledRows(Terminal terminal) {
  void row(String label, String text) {
    new Table(2, 1, Table.left(8)).add(label, text).print(terminal);
  }

  void detail(String label, String text) {
    new Table(11, 1, Table.left(11)).add(label, text).print(terminal);
  }

  void times(String label, Percentiles<Long> nanos) {
    detail(
        label,
        "median %s, 99%% %s, most %s"
            .formatted(Units.time(nanos.p50()), Units.time(nanos.p99()), Units.time(nanos.max())));
  }

  /** Such as ", 3 FAILED", or nothing if there are none. */
  static String ifAny(long count, String what) {
    return count == 0 ? "" : ", " + Words.number(count) + " " + what;
  }

  /** Such as "95 Gb/s: 16 MB in 1.35 ms". */
  static String throughput(long bytes, long durationNs) {
    double gbps = durationNs == 0 ? 0 : (double) bytes * Byte.SIZE / (double) durationNs;
    return Units.gbps(gbps) + ": " + Units.bytes(bytes) + " in " + Units.time(durationNs);
  }
}
