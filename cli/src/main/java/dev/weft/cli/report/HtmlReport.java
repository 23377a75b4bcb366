package dev.weft.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weft.cli.output.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes a page as one file that needs no network. Text from the fabric enters it only as JSON, and
 * its script puts that in the document only as text.
 */
public final class HtmlReport {
  private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/";
  private static final List<String> SCRIPTS =
      List.of(
          "words.js",
          "address.js",
          "fabric.js",
          "search.js",
          "colours.js",
          "tiers.js",
          "shape.js",
          "scene.js",
          "rows.js",
          "meshes.js",
          "drawing.js",
          "panels.js",
          "ports.js",
          "timeline.js",
          "chart.js",
          "plot.js",
          "main.js");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

  private HtmlReport() {}

  public static void write(Page page, Writer out) throws IOException {
    write(page, "page.html", SCRIPTS, out);
  }

  public static void write(ComparePage page, Writer out) throws IOException {
    write(page, "compare.html", List.of("compare.js"), out);
  }

  private static void write(Record page, String template, List<String> scripts, Writer out)
      throws IOException {
    StringWriter data = new StringWriter();
    Json.line(page, data);
    StringBuilder script =
        new StringBuilder(
            "/* D3:\n" + resource(D3 + "LICENSE") + "*/\n" + resource(D3 + "dist/d3.min.js"));
    for (String name : scripts) {
      script.append(resource(name));
    }
    // A '<' could end the element that holds the data.
    Map<String, String> parts =
        Map.of(
            "style",
            resource("page.css"),
            "data",
            data.toString().replace("<", "\\u003c"),
            "script",
            script.toString());
    out.write(
        PLACEHOLDER
            .matcher(resource(template))
            .replaceAll(
                found -> Matcher.quoteReplacement(requireNonNull(parts.get(found.group(1))))));
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = HtmlReport.class.getResourceAsStream(name)) {
      return new String(requireNonNull(in, name).readAllBytes(), UTF_8);
    }
  }
}
