package dev.weft.cli.run;

import dev.weft.cli.output.Json;
import dev.weft.sim.ipoib.PingFigures;

/** One ping step, for programs. Its keys are a promise: add to them, but change none. */
final class PingJson {
  private PingJson() {}

  static Json.Fields of(PingFigures ping) {
    return json -> {
      json.writeStringField("name", ping.name());
      json.writeNumberField("sent", ping.sent());
      json.writeNumberField("answered", ping.answered());
      json.writeNumberField("lost", ping.lost());
      if (ping.answered() == 0) {
        json.writeNullField("rtt_ns");
      } else {
        TrafficJson.writeSummary("rtt_ns", ping.roundTripNs(), 0, json);
      }
      json.writeNumberField("longest_wait_ns", ping.longestWaitNs());
      Json.strings(json, "problems", ping.problems());
    };
  }
}
