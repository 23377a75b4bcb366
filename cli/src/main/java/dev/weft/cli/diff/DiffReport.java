package dev.weft.cli.diff;

import dev.weft.cli.output.Json;
import dev.weft.cli.output.Terminal;
import dev.weft.topology.Node;
import dev.weft.topology.Rate;
import dev.weft.topology.diff.Cable;
import dev.weft.topology.diff.Diff;
import dev.weft.topology.diff.Difference;
import dev.weft.topology.text.Words;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code diff} found: a line or a JSON object for each difference. */
public final class DiffReport {
  private DiffReport() {}

  public static void print(Diff diff, Terminal terminal) throws IOException {
    for (Difference<Node> node : diff.nodes()) {
      terminal.println(line(node, kind(node.latest()), words(node, DiffReport::name)));
    }
    for (Difference<Cable> cable : diff.cables()) {
      terminal.println(line(cable, "cable", words(cable)));
    }
    terminal.println(diff.size() == 0 ? "No differences" : Words.count(diff.size(), "difference"));
  }

  public static void writeJson(Diff diff, Writer out) throws IOException {
    Json.indented(
        out,
        json -> {
          json.writeNumberField("differences", diff.size());
          Json.objects(json, "nodes", diff.nodes(), node -> fields(node, DiffReport::fields));
          Json.objects(json, "cables", diff.cables(), cable -> fields(cable, DiffReport::fields));
        });
  }

  private static String line(Difference<?> difference, String part, String words) {
    return "%-8s  %-6s  %s".formatted(difference.change(), part, words);
  }

  private static String words(Difference<Cable> difference) {
    Cable now = difference.latest();
    Cable old = difference.before().orElse(now);
    boolean differ =
        old.rate().isPresent() && now.rate().isPresent() && !old.rate().equals(now.rate());
    String rates = differ ? ", " + words(difference, cable -> cable.rate().orElseThrow()) : "";
    return switch (difference.change()) {
      case MOVED -> now.one() + " -- " + words(difference, Cable::other) + rates;
      case RATE -> now + rates;
      default -> now + now.rate().map(rate -> ", " + rate).orElse("");
    };
  }

  private static <T> String words(Difference<T> difference, Function<T, Object> name) {
    return Stream.concat(difference.before().stream(), difference.after().stream())
        .map(part -> name.apply(part).toString())
        .collect(Collectors.joining(" => "));
  }

  private static String name(Node node) {
    return node.name()
        + Diff.guid(node)
            .or(() -> Diff.portGuid(node).map(guid -> "port " + guid))
            .map(guid -> " (" + guid + ")")
            .orElse("");
  }

  private static String kind(Node node) {
    return node.kind().name().toLowerCase(Locale.ROOT);
  }

  private static <T> Json.Fields fields(Difference<T> difference, Function<T, Json.Fields> part) {
    return json -> {
      json.writeStringField("change", difference.change().toString());
      Json.object(json, "before", difference.before().map(part));
      Json.object(json, "after", difference.after().map(part));
    };
  }

  private static Json.Fields fields(Node node) {
    return json -> {
      json.writeStringField("kind", kind(node));
      json.writeStringField("name", node.name());
      json.writeStringField("guid", Diff.guid(node).orElse(null));
      if (node.isGuidAssumed()) {
        json.writeStringField("port_guid", Diff.portGuid(node).orElse(null));
      }
    };
  }

  private static Json.Fields fields(Cable cable) {
    return json -> {
      Json.strings(json, "ends", List.of(cable.one(), cable.other()));
      json.writeStringField("rate", cable.rate().map(Rate::toString).orElse(null));
    };
  }
}
