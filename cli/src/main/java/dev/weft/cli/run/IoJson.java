package dev.weft.cli.run;

import dev.weft.cli.output.Json;
import dev.weft.sim.srp.load.IoFigures;
import dev.weft.sim.srp.load.IoLimit;

/** One I/O load, for programs. Its keys are a promise: add to them, but change none. */
final class IoJson {
  private IoJson() {}

  static Json.Fields of(IoFigures load) {
    return json -> {
      json.writeStringField("name", load.name());
      json.writeBooleanField("completed", load.isCompleted());
      json.writeNumberField("reads", load.reads());
      json.writeNumberField("writes", load.writes());
      json.writeNumberField("failed", load.failed());
      json.writeNumberField("verified", load.verified());
      json.writeNumberField("corrupt", load.corrupt());
      json.writeNumberField("unverified", load.unverified());
      json.writeNumberField("bytes", load.bytes());
      json.writeNumberField("duration_ns", load.durationNs());
      json.writeNumberField("iops", load.iops());
      json.writeNumberField("throughput_gbps", TrafficJson.rounded(load.gbps(), 3));
      TrafficJson.writeSummary("latency_ns", load.latencyNs(), 0, json);
      Json.strings(json, "problems", load.problems());
      Json.objects(json, "limits", load.limits(), IoJson::limit);
    };
  }

  private static Json.Fields limit(IoLimit limit) {
    return json -> {
      json.writeStringField("key", limit.key());
      json.writeNumberField("allowed", limit.allowed());
      json.writeStringField("text", limit.text());
    };
  }
}
