package dev.weft.topology.hostlist;

import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands Slurm's notation for many names, such as {@code login1,rack[1-2]n[01-18,20]}. */
public final class Hostlist {
  public static final int MAX_NAMES = 262_144;
  private static final int MAX_NAME_LENGTH = 255;

  static final int MAX_DIGITS = 18;

  private static final Pattern RANGE =
      Pattern.compile(
          "\\s*(\\d{1," + MAX_DIGITS + "})(?:\\s*-\\s*(\\d{1," + MAX_DIGITS + "}))?\\s*");

  /** Fixed text, then one bracket unless there are no ranges. */
  private record Part(String text, List<NumberRange> ranges) {}

  private final String source;
  private final Location location;
  private int position;

  private Hostlist(String source, Location location) {
    this.source = source;
    this.location = location;
  }

  /** The names in the order written, with the last bracket of each name counting fastest. */
  public static List<String> expand(String text, Location location) {
    Hostlist parser = new Hostlist(text, location);
    List<String> names = new ArrayList<>(1);
    for (List<Part> term : parser.terms()) {
      addNames("", term, names);
    }
    return names;
  }

  /** Like {@link #expand}, but also takes {@code hosts/hcas}, which stands for every pair. */
  public static List<String> expandNodes(String text, Location location) {
    String[] parts = text.split("/", 2);
    List<String> hosts = expand(parts[0], location);
    if (parts.length == 1) {
      return hosts;
    }
    List<String> hcas = expand(parts[1], location);
    if ((long) hosts.size() * hcas.size() > MAX_NAMES) {
      throw tooMany(text, location);
    }
    return hosts.stream().flatMap(host -> hcas.stream().map(hca -> host + "/" + hca)).toList();
  }

  public static InputException tooMany(String text, Location location) {
    return location.error(Quotes.of(text) + " stands for more than the limit of 262,144 names");
  }

  private static void addNames(String prefix, List<Part> parts, List<String> names) {
    Part part = parts.get(0);
    if (part.ranges.isEmpty()) {
      names.add(prefix + part.text);
    }
    for (NumberRange range : part.ranges) {
      for (long number = range.low(); number <= range.high(); number++) {
        addNames(prefix + part.text + range.format(number), parts.subList(1, parts.size()), names);
      }
    }
  }

  private List<List<Part>> terms() {
    List<List<Part>> terms = new ArrayList<>(1);
    double names = 0;
    while (position < source.length()) {
      if (isSeparator(source.charAt(position))) {
        position++;
      } else {
        List<Part> term = term();
        names += measure(term);
        if (names > MAX_NAMES) {
          throw tooMany(source, location);
        }
        terms.add(term);
      }
    }
    if (terms.isEmpty()) {
      throw location.error("a name is missing");
    }
    return terms;
  }

  /** Counts in floating point, where a product of brackets cannot wrap around. */
  private double measure(List<Part> term) {
    double names = 1;
    int longest = 0;
    for (Part part : term) {
      double numbers = 0;
      int digits = 0;
      for (NumberRange range : part.ranges) {
        numbers += (double) range.size();
        digits = Math.max(digits, range.format(range.high()).length());
      }
      names *= Math.max(numbers, 1);
      longest += part.text.length() + digits;
    }
    if (longest > MAX_NAME_LENGTH) {
      throw fault("is longer than the limit of " + MAX_NAME_LENGTH + " characters for a name");
    }
    return names;
  }

  private List<Part> term() {
    List<Part> parts = new ArrayList<>(2);
    while (true) {
      int start = position;
      while (position < source.length() && isNameCharacter(source.charAt(position))) {
        position++;
      }
      String text = source.substring(start, position);
      if (position == source.length() || isSeparator(source.charAt(position))) {
        parts.add(new Part(text, List.of()));
        return parts;
      }
      parts.add(new Part(text, bracket()));
    }
  }

  private List<NumberRange> bracket() {
    if (source.charAt(position) != '[') {
      throw fault(
          "cannot contain %s: names are made of letters, digits and _ . + -, with ranges such as [1-4]"
              .formatted(Quotes.of(Character.toString(source.codePointAt(position)))));
    }
    int close = source.indexOf(']', position);
    if (close < 0) {
      throw fault("has a '[' that is never closed");
    }
    List<NumberRange> ranges = new ArrayList<>(1);
    for (String text : source.substring(position + 1, close).split(",", -1)) {
      ranges.add(range(text));
    }
    position = close + 1;
    return ranges;
  }

  private NumberRange range(String text) {
    Matcher range = RANGE.matcher(text);
    if (!range.matches()) {
      throw fault("has " + Quotes.of(text) + " where a number or a range such as 1-4 belongs");
    }
    String first = range.group(1);
    long low = Long.parseLong(first);
    long high = range.group(2) == null ? low : Long.parseLong(range.group(2));
    if (high < low) {
      throw fault("counts down in " + Quotes.of(text) + "; a range must count up");
    }
    return new NumberRange(low, high, first.length());
  }

  private InputException fault(String cause) {
    return location.error(Quotes.of(source) + " " + cause);
  }

  private static boolean isSeparator(char c) {
    return c == ',' || c == ' ' || c == '\t';
  }

  private static boolean isNameCharacter(char c) {
    return c < 0x80 && (Character.isLetterOrDigit(c) || "_.+-".indexOf(c) >= 0);
  }
}
