package dev.weft.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.weft.cli.output.Json;
import dev.weft.sim.traffic.LinkUsage;
import dev.weft.sim.traffic.TrafficReport;
import dev.weft.topology.Guids;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A page's data for its script. Nodes and links are arrays, since there may be 100,000 of them. */
final class PageJson {
  private static final int MOST_TIMELINE_LINES = 5_000;

  private PageJson() {}

  static void write(Page page, JsonGenerator json) throws IOException {
    json.writeStringField("title", page.title());
    json.writeStringField("summary", page.summary());
    writeNodes(page.topology(), json);
    writeLinks(page, json);
    Json.objects(json, "remarks", page.remarks(), PageJson::remark);
    List<Page.Line> shown = page.timeline().stream().limit(MOST_TIMELINE_LINES).toList();
    json.writeNumberField("linesLeftOut", page.timeline().size() - shown.size());
    Json.objects(
        json,
        "timeline",
        shown,
        entry ->
            same -> {
              same.writeNumberField("ns", entry.timeNs() - page.zeroNs());
              same.writeStringField("source", entry.source());
              same.writeStringField("text", entry.text());
            });
    Json.objects(
        json,
        "spells",
        page.traffic().map(TrafficReport::courses).orElse(List.of()),
        course ->
            spell ->
                Json.objects(
                    spell,
                    "points",
                    course,
                    point ->
                        same -> {
                          same.writeNumberField("ns", point.timeNs() - page.zeroNs());
                          same.writeNumberField("bytes", point.bytes());
                        }));
  }

  private static void writeNodes(Topology topology, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("nodes");
    for (Node node : topology.nodes()) {
      String kind = node.isSwitch() ? "switch" : node.isHostAdapter() ? "host" : "other";
      String guid = Guids.format(node.guid()) + (node.isGuidAssumed() ? " (assumed)" : "");
      json.writeArray(new String[] {node.name(), node.description(), guid, kind}, 0, 4);
    }
    json.writeEndArray();
  }

  private static void writeLinks(Page page, JsonGenerator json) throws IOException {
    Topology topology = page.topology();
    Map<PortRef, LinkUsage.Shares> usage =
        page.traffic().map(TrafficReport::usage).orElse(Map.of());
    json.writeArrayFieldStart("links");
    for (Link link : topology.links()) {
      json.writeStartArray();
      json.writeString(link.rateLabel());
      json.writeBoolean(!page.inactiveLinks().contains(topology.name(link)));
      for (PortRef end : List.of(link.a(), link.b())) {
        LinkUsage.Shares shares = usage.getOrDefault(end, new LinkUsage.Shares(0, 0));
        json.writeArray(
            new int[] {
              end.node(),
              end.port(),
              (int) Math.round(1000 * shares.busy()),
              (int) Math.round(1000 * shares.stalled())
            },
            0,
            4);
      }
      json.writeEndArray();
    }
    json.writeEndArray();
  }

  private static Json.Fields remark(Page.Remark remark) {
    return json -> {
      json.writeStringField("level", remark.level());
      json.writeStringField("id", remark.id());
      json.writeStringField("text", remark.text());
      json.writeStringField("cause", remark.cause());
      json.writeStringField("remedy", remark.remedy());
      Json.strings(json, "ports", remark.ports());
    };
  }
}
