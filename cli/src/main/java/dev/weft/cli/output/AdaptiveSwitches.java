package dev.weft.cli.output;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.ValueType;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The switches that can route adaptively. If there are any, a report covers static routes only. */
public record AdaptiveSwitches(List<String> names) {
  public static final AdaptiveSwitches NONE = new AdaptiveSwitches(List.of());

  public static final Key<Boolean> STATIC_ONLY =
      new Key<>("static_routes_only", ValueType.bool(), "whether traffic may take other routes");
  public static final Key<AdaptiveSwitches> KEY =
      new Key<>(
          "adaptive_switches",
          ValueType.listOf(ValueType.text()).map(AdaptiveSwitches::new),
          "the switches that can route adaptively");

  public AdaptiveSwitches {
    names = names.stream().sorted().toList();
  }

  public Optional<String> caveat() {
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "covers static routes only: "
                + Words.some(names)
                + " can route adaptively, which weft cannot read");
  }

  public void print(Terminal terminal) throws IOException {
    if (!names.isEmpty()) {
      terminal.println("");
      terminal.println("This " + caveat().orElseThrow());
    }
  }

  public void writeTo(JsonGenerator json) throws IOException {
    if (!names.isEmpty()) {
      json.writeBooleanField(STATIC_ONLY.name(), true);
      Json.strings(json, KEY.name(), names);
    }
  }
}
