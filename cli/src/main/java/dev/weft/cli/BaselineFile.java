package dev.weft.cli;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.weft.api.result.CheckResult;
import dev.weft.session.analysis.check.Severity;
import dev.weft.session.question.Baseline;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what {@code check --json} wrote, and refuses it unless it holds every finding. */
final class BaselineFile {
  private static final String AGAIN = "; write it with weft check --json --all";

  private final Location source;

  private BaselineFile(Location source) {
    this.source = source;
  }

  static Baseline read(Path file, Consumer<String> warn) throws IOException {
    Location source = TextFile.source(file);
    try (JsonParser parser = new JsonFactory().createParser(TextFile.read(file, warn))) {
      Object report = JSON.std.anyFrom(parser);
      if (parser.nextToken() != null) {
        throw source.error("there is more here than one report" + AGAIN);
      }
      return new BaselineFile(source).baseline(report);
    } catch (JacksonException e) {
      throw source.error("this baseline is cut short, or is not JSON" + AGAIN);
    }
  }

  private Baseline baseline(@Nullable Object value) {
    Map<?, ?> report = as(Map.class, value, "report");
    List<?> listed = as(List.class, report.get("findings"), "findings");
    long counted =
        numbers(report.get("counts"), "counts").values().stream().mapToLong(count -> count).sum();
    if (report.containsKey("baseline")) {
      throw source.error(
          "this report was made with --baseline, so it lacks the older findings"
              + AGAIN
              + " alone");
    }
    if (counted != listed.size()) {
      throw source.error(
          "this baseline lists %s of its %s%s",
          Words.number(listed.size()), Words.count(counted, "finding"), AGAIN);
    }
    if (report.containsKey("truncated")) {
      throw source.error("this baseline lists only some of the ports of a finding" + AGAIN);
    }
    List<String> guids =
        report.containsKey("sample_guids")
            ? texts(report.get("sample_guids"), "sample_guids")
            : List.of();
    return new Baseline(
        source,
        as(String.class, report.get("name"), "name"),
        guids.stream().map(this::guid).toList(),
        listed.stream().map(this::finding).toList());
  }

  private CheckResult.Finding finding(@Nullable Object value) {
    Map<?, ?> finding = as(Map.class, value, "findings");
    String level = as(String.class, finding.get("level"), "level");
    if (Stream.of(Severity.values()).noneMatch(known -> known.toString().equals(level))) {
      throw malformed("level");
    }
    return new CheckResult.Finding(
        as(String.class, finding.get("id"), "id"),
        level,
        texts(finding.get("ports"), "ports"),
        as(String.class, finding.get("cause"), "cause"),
        "",
        finding.containsKey("measures") ? numbers(finding.get("measures"), "measures") : null);
  }

  private long guid(String text) {
    if (!text.matches("0x\\p{XDigit}{1,16}")) {
      throw malformed("sample_guids");
    }
    return Long.parseUnsignedLong(text.substring(2), 16);
  }

  private List<String> texts(@Nullable Object value, String key) {
    List<?> items = as(List.class, value, key);
    return items.stream().map(item -> as(String.class, item, key)).toList();
  }

  private Map<String, Long> numbers(@Nullable Object value, String key) {
    Map<?, ?> entries = as(Map.class, value, key);
    Map<String, Long> numbers = new HashMap<>();
    entries.forEach(
        (name, number) -> numbers.put(name.toString(), as(Number.class, number, key).longValue()));
    return numbers;
  }

  private <T> T as(Class<T> type, @Nullable Object value, String key) {
    if (value == null || !type.isInstance(value)) {
      throw malformed(key);
    }
    return type.cast(value);
  }

  private InputException malformed(String key) {
    return source.error("this is not a report of check, since it has no valid " + key + AGAIN);
  }
}
