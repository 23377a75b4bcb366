package dev.weft.cli.run;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.weft.cli.output.Json;
import dev.weft.sim.traffic.Distribution;
import dev.weft.sim.traffic.Figures;
import dev.weft.sim.traffic.LinkUsage;
import dev.weft.sim.traffic.TrafficReport;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** A run's traffic, for programs. Its keys are a promise: add to them, but change none. */
final class TrafficJson {
  private TrafficJson() {}

  static void write(TrafficReport report, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("traffic");
    writeFigures(report.total(), json);
    json.writeBooleanField("deadlock", !report.deadlocks().isEmpty());
    Json.objects(
        json, "deadlocks", report.deadlocks(), cycle -> same -> Json.strings(same, "cycle", cycle));
    Json.strings(json, "failures", report.failures());
    writeLinks(report.links(), json);
    Json.objects(
        json,
        "steps",
        report.steps(),
        step ->
            same -> {
              same.writeStringField("name", step.figures().name());
              writeFigures(step.figures(), same);
              Json.strings(same, "failures", step.failures());
              writeLinks(step.links(), same);
            });
    json.writeEndObject();
  }

  private static void writeLinks(LinkUsage.Ranking links, JsonGenerator json) throws IOException {
    Json.objects(json, "busiest_links", links.busiest(), TrafficJson::link);
    Json.objects(json, "stalled_links", links.mostStalled(), TrafficJson::link);
  }

  private static void writeFigures(Figures figures, JsonGenerator json) throws IOException {
    json.writeNumberField("flows", figures.flows());
    json.writeNumberField("flows_completed", figures.completed());
    json.writeNumberField("flows_failed", figures.failed());
    json.writeNumberField("flows_not_started", figures.notStarted());
    json.writeNumberField("packets_delivered", figures.packets());
    json.writeNumberField("bytes_delivered", figures.bytes());
    json.writeNumberField("bytes_lost", figures.lostBytes());
    json.writeNumberField("duration_ns", figures.durationNs());
    json.writeNumberField("throughput_gbps", rounded(figures.gbps(), 3));
    json.writeNumberField("retransmissions", figures.retransmissions());
    json.writeNumberField("longest_gap_ns", figures.longestGapNs());
    if (figures.loweredMtu().isPresent()) {
      json.writeNumberField("mtu_lowered_to", figures.loweredMtu().getAsInt());
    }
    writeSummary("latency_ns", figures.latencyNs(), 0, json);
    writeSummary("completion_ns", figures.completionNs(), 0, json);
    writeSummary("flow_gbps", figures.flowMbps(), 3, json);
  }

  static void writeSummary(
      String key, Distribution.Summary summary, int decimals, JsonGenerator json)
      throws IOException {
    json.writeObjectFieldStart(key);
    json.writeNumberField("min", BigDecimal.valueOf(summary.min(), decimals));
    json.writeNumberField("p50", BigDecimal.valueOf(summary.p50(), decimals));
    json.writeNumberField("p99", BigDecimal.valueOf(summary.p99(), decimals));
    json.writeNumberField("max", BigDecimal.valueOf(summary.max(), decimals));
    json.writeEndObject();
  }

  private static Json.Fields link(LinkUsage.Direction link) {
    return json -> {
      json.writeStringField("from", link.from());
      json.writeStringField("to", link.to());
      json.writeNumberField("busy", rounded(link.busyShare(), 4));
      json.writeNumberField("stalled", rounded(link.stalledShare(), 4));
    };
  }

  static BigDecimal rounded(double value, int decimals) {
    return BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_EVEN);
  }
}
