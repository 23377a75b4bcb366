package dev.weft.session.compare;

import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A key, and the values that a study gives it in turn. */
public record Variation(String key, List<String> values) {
  private static final Location FLAG = Location.of("--vary");

  /** Reads {@code KEY=A,B}. A comma in brackets belongs to a hostlist. */
  public static Variation parse(String text) {
    String[] sides = text.split("=", 2);
    if (sides.length < 2 || sides[0].isBlank()) {
      throw FLAG.error(
          "expected KEY=A,B, such as oversubscription=1,2, but found " + Quotes.withoutHex(text));
    }
    Variation variation = new Variation(sides[0].strip(), split(sides[1]));
    if (variation.values.contains("")) {
      throw variation.location().error("a value is empty");
    }
    if (Set.copyOf(variation.values).size() < variation.values.size()) {
      throw variation.location().error("a value is given twice");
    }
    return variation;
  }

  Location location() {
    return Location.of(FLAG + " " + key);
  }

  private static List<String> split(String text) {
    List<String> values = new ArrayList<>();
    int start = 0;
    boolean isInBrackets = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      isInBrackets = c == '[' || (isInBrackets && c != ']');
      if (c == ',' && !isInBrackets) {
        values.add(text.substring(start, i).strip());
        start = i + 1;
      }
    }
    values.add(text.substring(start).strip());
    return List.copyOf(values);
  }
}
