package dev.weft.topology.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sorts names as people count: {@code node2} comes before {@code node10}. */
public final class NameOrder {
  private static final Pattern NUMBER = Pattern.compile("0*(\\d+)");

  private NameOrder() {}

  /** Text whose plain order is that of the names. Names that differ have keys that differ. */
  public static String key(String name) {
    String counted =
        NUMBER
            .matcher(name)
            .replaceAll(
                number ->
                    Matcher.quoteReplacement(
                        "0" + (char) number.group(1).length() + number.group(1)));
    return counted + '\0' + name;
  }
}
