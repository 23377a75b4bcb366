package dev.weft.cli.run;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.weft.cli.output.Json;
import dev.weft.routing.Routes;
import dev.weft.sim.scenario.StepFailure;
import dev.weft.sim.scenario.Verdict;
import dev.weft.sim.script.Scenario;
import dev.weft.sm.Obstacle;
import dev.weft.sm.Rehearsal;
import dev.weft.topology.Guids;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Topology;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;
import java.util.Map;

/** A run's report, for programs. Its keys are a promise: add to them, but change none. */
public final class RunJson {
  private RunJson() {}

  public static void write(RunReport report, Writer out) throws IOException {
    Json.indented(out, json -> writeFields(report, json));
  }

  private static void writeFields(RunReport report, JsonGenerator json) throws IOException {
    Topology topology = report.topology();
    json.writeStringField("name", report.name());
    json.writeStringField("status", report.status().name().toLowerCase(Locale.ROOT));
    json.writeNumberField("switches", topology.count(NodeKind.SWITCH));
    json.writeNumberField("cas", topology.count(NodeKind.CA));
    json.writeNumberField("routers", topology.count(NodeKind.ROUTER));
    json.writeNumberField("links", topology.links().size());
    json.writeNumberField("active_links", report.activeLinks());
    json.writeStringField(
        "routing", report.routes().stream().findFirst().map(Routes::engine).orElse(null));
    json.writeNumberField("smps", report.smps());
    Json.objects(json, "managers", report.managers(), RunJson::manager);
    Json.strings(json, "unreachable", report.unreachable());
    Json.strings(json, "inactive_links", report.inactiveLinks());
    Json.strings(json, "problems", report.problems());
    if (report.rehearsal().isPresent()) {
      Rehearsal rehearsal = report.rehearsal().get();
      json.writeObjectFieldStart("would_change");
      Json.objects(json, "fields", rehearsal.changes(), RunJson::change);
      Json.objects(json, "tables", rehearsal.routesBySwitch().entrySet(), RunJson::table);
      Json.objects(json, "sets", rehearsal.sets(), RunJson::set);
      Json.strings(json, "reregister", rehearsal.reregistrations());
      Json.strings(json, "sa", rehearsal.saChanges());
      Json.objects(json, "refusals", report.obstacles(), RunJson::refusal);
      json.writeEndObject();
    }
    if (report.scenario().isPresent()) {
      Scenario.Ending ending = report.scenario().get();
      json.writeObjectFieldStart("expectations");
      json.writeNumberField("passed", ending.verdicts().size() - ending.failures().size());
      json.writeNumberField("failed", ending.failures().size());
      Json.objects(json, "failures", ending.failures(), RunJson::failure);
      json.writeEndObject();
      Json.objects(json, "failed_steps", ending.failedSteps(), RunJson::failedStep);
    }
    if (report.traffic().isPresent()) {
      TrafficJson.write(report.traffic().get(), json);
    }
    if (!report.io().isEmpty()) {
      Json.objects(json, "io", report.io(), IoJson::of);
    }
    if (!report.pings().isEmpty()) {
      Json.objects(json, "pings", report.pings(), PingJson::of);
    }
    long zeroNs = report.zeroNs();
    Json.objects(json, "timeline", report.timeline(), entry -> event(entry, zeroNs));
  }

  private static Json.Fields manager(RunReport.Manager manager) {
    return json -> {
      json.writeStringField("port", manager.port());
      json.writeStringField("state", manager.state().name().toLowerCase(Locale.ROOT));
      json.writeNumberField("lids", manager.lids());
      json.writeNumberField("smps", manager.smps());
    };
  }

  private static Json.Fields failure(Verdict verdict) {
    return json -> {
      json.writeStringField("location", verdict.location().toString());
      json.writeStringField("expected", verdict.expected());
      json.writeStringField("actual", verdict.actual());
    };
  }

  private static Json.Fields failedStep(StepFailure failure) {
    return json -> {
      json.writeStringField("location", failure.location().toString());
      json.writeStringField("kind", failure.kind());
      json.writeStringField("name", failure.name());
      json.writeStringField("cause", failure.cause());
    };
  }

  private static Json.Fields change(Rehearsal.Change change) {
    return json -> {
      json.writeStringField("place", change.place());
      json.writeStringField("field", change.field().name());
      json.writeStringField("from", RehearsalSummary.value(change.field(), change.from()));
      json.writeStringField("to", RehearsalSummary.value(change.field(), change.to()));
    };
  }

  private static Json.Fields set(Rehearsal.PlannedSet set) {
    return json -> {
      json.writeStringField("place", set.place());
      json.writeStringField("port_guid", Guids.format(set.portGuid()));
      json.writeStringField("attribute", set.attribute().toString());
      json.writeNumberField("modifier", Integer.toUnsignedLong(set.modifier()));
    };
  }

  private static Json.Fields refusal(Obstacle obstacle) {
    return json -> {
      json.writeStringField("cause", obstacle.cause());
      json.writeStringField("remedy", obstacle.remedy());
      json.writeBooleanField("only_serve", obstacle.stopsOnlyAnSa());
    };
  }

  private static Json.Fields table(Map.Entry<String, Integer> routes) {
    return json -> {
      json.writeStringField("place", routes.getKey());
      json.writeNumberField("entries", routes.getValue());
    };
  }

  private static Json.Fields event(Timeline.Entry entry, long zeroNs) {
    return json -> {
      json.writeNumberField("time_ns", entry.timeNs() - zeroNs);
      json.writeStringField("source", entry.source());
      json.writeStringField("text", entry.text());
    };
  }
}
