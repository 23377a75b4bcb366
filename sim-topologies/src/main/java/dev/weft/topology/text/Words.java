package dev.weft.topology.text;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Numbers and lists as people read them. */
public final class Words {
  private static final int LISTED = 12;
  private static final int NAMED = 4;

  private Words() {}

  public static String number(long value) {
    StringBuilder digits = new StringBuilder(Long.toString(value));
    int first = value < 0 ? 1 : 0;
    for (int comma = digits.length() - 3; comma > first; comma -= 3) {
      digits.insert(comma, ',');
    }
    return digits.toString();
  }

  /** Such as "1 route" or "1,200 routes", for nouns whose plural ends in a plain s. */
  public static String count(long value, String noun) {
    return count(value, noun, noun + "s");
  }

  public static String count(long value, String one, String many) {
    return number(value) + " " + (value == 1 ? one : many);
  }

  public static String duration(long nanos) {
    return nanos < 1e9
        ? Math.round(nanos / 1e5) / 10.0 + " ms"
        : Math.round(nanos / 1e7) / 100.0 + " s";
  }

  /** The first few items, and then a last one that says how many more there are. */
  public static List<String> abridge(List<?> items) {
    List<String> shown = new ArrayList<>();
    items.stream().limit(LISTED).forEach(item -> shown.add(item.toString()));
    if (items.size() > LISTED) {
      shown.add("and " + number(items.size() - LISTED) + " more");
    }
    return shown;
  }

  /** What {@link #abridge} leaves, on one line. */
  public static String list(List<?> items) {
    return String.join(", ", abridge(items));
  }

  /** Such as "a, b and c", or the first few "and 12 more". There must be an item. */
  public static String some(List<?> items) {
    List<String> words =
        new ArrayList<>(items.stream().limit(NAMED).map(Object::toString).toList());
    if (items.size() > NAMED) {
      words.add(number(items.size() - NAMED) + " more");
    }
    String last = words.remove(words.size() - 1);
    return words.isEmpty() ? last : String.join(", ", words) + " and " + last;
  }

  /** Names come from files and from the fabric, and must not be able to command a terminal. */
  public static String printable(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c) || Character.getType(c) == Character.FORMAT) {
        shown.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }

  /** A Java name such as {@code SweepStarted} as a key such as {@code sweep_started}. */
  public static String snakeCase(String name) {
    StringBuilder key = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      key.append(Character.isUpperCase(c) && !key.isEmpty() ? "_" : "")
          .append(Character.toLowerCase(c));
    }
    return key.toString();
  }
}
