package dev.weft.cli.check;

import dev.weft.check.Diagnosis;
import dev.weft.check.Finding;
import dev.weft.check.Kind;
import dev.weft.check.Level;
import dev.weft.cli.output.AdaptiveSwitches;
import dev.weft.cli.output.Json;
import dev.weft.cli.output.Terminal;
import dev.weft.topology.text.Words;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A diagnosis for people and as JSON. Both give each kind's count, and only its first findings. */
public final class CheckReport {
  private static final int PRINTED = 10;
  private static final int IN_JSON = 100;

  private CheckReport() {}

  public static void print(String name, Diagnosis diagnosis, Terminal terminal) throws IOException {
    terminal.println(name + ": " + tally(diagnosis));
    for (List<Finding> group : groups(diagnosis)) {
      Finding first = group.get(0);
      terminal.println("");
      terminal.println(
          first.level()
              + " "
              + first.kind().id()
              + (group.size() == 1 ? "" : " (" + Words.number(group.size()) + ")"));
      for (Finding finding : atMost(PRINTED, group)) {
        terminal.println("  " + finding.cause());
      }
      if (group.size() > PRINTED) {
        terminal.println("  and " + Words.number(group.size() - PRINTED) + " more");
      }
      terminal.println("  Remedy: " + first.kind().remedy());
    }
    if (!diagnosis.unchecked().isEmpty()) {
      terminal.println("");
    }
    for (String gap : diagnosis.unchecked()) {
      terminal.println("Not checked: " + gap);
    }
    new AdaptiveSwitches(diagnosis.adaptiveSwitches()).print(terminal);
  }

  public static void writeJson(String name, Diagnosis diagnosis, Writer out) throws IOException {
    List<List<Finding>> groups = groups(diagnosis);
    Map<Kind, Long> counts =
        diagnosis.findings().stream()
            .collect(Collectors.groupingBy(Finding::kind, TreeMap::new, Collectors.counting()));
    Json.indented(
        out,
        json -> {
          json.writeStringField("name", name);
          json.writeNumberField("errors", diagnosis.count(Level.ERROR));
          json.writeNumberField("warnings", diagnosis.count(Level.WARNING));
          json.writeObjectFieldStart("counts");
          for (Map.Entry<Kind, Long> count : counts.entrySet()) {
            json.writeNumberField(count.getKey().id(), count.getValue());
          }
          json.writeEndObject();
          Json.objects(
              json,
              "findings",
              groups.stream().flatMap(group -> atMost(IN_JSON, group).stream()).toList(),
              CheckReport::fields);
          Json.strings(json, "unchecked", diagnosis.unchecked());
          new AdaptiveSwitches(diagnosis.adaptiveSwitches()).writeTo(json);
        });
  }

  private static Json.Fields fields(Finding finding) {
    return json -> {
      json.writeStringField("id", finding.kind().id());
      json.writeStringField("level", finding.level().toString());
      Json.strings(json, "ports", atMost(IN_JSON, finding.ports()));
      json.writeStringField("cause", finding.cause());
      json.writeStringField("remedy", finding.kind().remedy());
    };
  }

  private static String tally(Diagnosis diagnosis) {
    StringJoiner text = new StringJoiner(", ").setEmptyValue("no findings");
    for (Level level : Level.values()) {
      long count = diagnosis.count(level);
      if (count > 0) {
        text.add(
            level == Level.INFO
                ? Words.number(count) + " for information"
                : Words.count(count, level.toString()));
      }
    }
    return text.toString();
  }

  /** The findings of each kind at each level. */
  static List<List<Finding>> groups(Diagnosis diagnosis) {
    return List.copyOf(
        diagnosis.findings().stream()
            .collect(
                Collectors.groupingBy(
                    finding -> List.of(finding.level(), finding.kind()),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values());
  }

  private static <T> List<T> atMost(int limit, List<T> items) {
    return items.subList(0, Math.min(limit, items.size()));
  }
}
