package dev.weft.topology.input;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What may be an M_Key, an SM_Key, an SA_Key or a CC_Key in some input. A slip can make a key part
 * of any other value, so keys are found in the raw text: they are the numbers after anything like a
 * name.
 */
public final class TypedKeys {
  static final TypedKeys NONE = new TypedKeys(Set.of());

  private static final List<String> NAMES =
      List.of("mkey", "smkey", "sakey", "cckey", "setmkey", "previousmkeys");
  private static final int LONGEST_NAME = 18;

  /** A word that is not part of a path. */
  private static final Pattern WORD =
      Pattern.compile("(?<![a-z_/-])[a-z_-]{3}[\\w-]*+(?!/|\\.(yaml|yml|conf|topo)\\b)");

  private static final Pattern JOINED_NUMBER = Pattern.compile("(o?x)?[a-f_-]*+|\\D*+\\d.*");
  private static final Pattern COMMENT = Pattern.compile("(^|\\s)#.*");
  private static final Pattern MAY_HAVE_NAME = Pattern.compile("(?i)k|ey");
  private static final Pattern STARTS_WITH_NUMBER =
      Pattern.compile("(?i)\\W*+([a-z]*+\\d\\w*+|(o?x)?\\p{XDigit}++\\b)(?!:(\\s|$))");
  private static final Pattern IS_IDLE = Pattern.compile("\\s*+(#.*|[-\\[\\],]?\\s*)");

  /** Another setting with its value, or else a run of letters and digits. */
  private static final Pattern PART =
      Pattern.compile(
          "(\\b(?=[a-f]*+[g-z_])[a-z_]++(?:: +|=)(?:\"[^\"]*+|'[^']*+|[\\w/.:]*+))|([a-z\\d]++)");

  private static final int SHORTEST = 4;

  /** A message may quote a long value only in part. */
  private static final int LONGEST = 12;

  private final Set<String> beginnings;

  private TypedKeys(Set<String> beginnings) {
    this.beginnings = beginnings;
  }

  public static TypedKeys in(String text) {
    Set<String> found = new HashSet<>();
    boolean isOpen = false;
    for (String line : (Iterable<String>) text.lines()::iterator) {
      isOpen =
          isOpen
              && (STARTS_WITH_NUMBER.matcher(line).lookingAt() || IS_IDLE.matcher(line).matches());
      if (isOpen || MAY_HAVE_NAME.matcher(line).find()) {
        isOpen =
            scan(COMMENT.matcher(line).replaceFirst("").toLowerCase(Locale.ROOT), isOpen, found);
      }
    }
    return found.isEmpty() ? NONE : new TypedKeys(found);
  }

  /** Puts dots in the place of each of them. */
  public String hideIn(String message) {
    String lowerCase = message.toLowerCase(Locale.ROOT);
    List<String> shown = beginnings.stream().filter(lowerCase::contains).toList();
    return shown.isEmpty()
        ? message
        : message.replaceAll("(?i)(" + String.join("|", shown) + ")\\w*(\\.{3})?", "...");
  }

  /** Returns whether keys may go on in the next line, as those of a list do. */
  private static boolean scan(String line, boolean isOpen, Set<String> found) {
    int from = isOpen ? 0 : -1;
    Matcher word = WORD.matcher(line);
    while (word.find()) {
      int length = nameLength(word.group());
      if (length > 0) {
        if (from >= 0) {
          collect(line.substring(from, word.start()), found);
        }
        from = word.start() + length;
      }
    }
    if (from >= 0) {
      collect(line.substring(from), found);
    }
    return from >= 0;
  }

  /** How much of a word is a key's name, which may have the key joined to it; 0 if none is. */
  private static int nameLength(String word) {
    return IntStream.rangeClosed(1, Math.min(word.length(), LONGEST_NAME))
        .filter(length -> JOINED_NUMBER.matcher(word).region(length, word.length()).matches())
        .filter(length -> isName(word.substring(0, length)))
        .findFirst()
        .orElse(0);
  }

  /** Two slips from a name are also ordinary words, such as "sky", but those have one part. */
  private static boolean isName(String word) {
    String letters = word.replace("_", "").replace("-", "");
    int slips = letters.equals(word) ? 1 : 2;
    return letters.length() > 2
        && !letters.startsWith("pk")
        && !letters.startsWith("qk")
        && NAMES.stream().anyMatch(name -> Spelling.editDistance(letters, name) <= slips);
  }

  private static void collect(String text, Set<String> found) {
    Matcher part = PART.matcher(text);
    while (part.find()) {
      String run = part.group(2);
      if (run != null && run.length() >= SHORTEST && isNumber(run)) {
        String digits = run.length() >= SHORTEST + 2 ? run.replaceFirst("^0x", "") : run;
        found.add(digits.substring(0, Math.min(digits.length(), LONGEST)));
      }
    }
  }

  /** It may have a wrong digit or two, but a word such as "each" is none. */
  private static boolean isNumber(String run) {
    long wrong =
        run.replaceFirst("^o?x", "").chars().filter(c -> Character.digit(c, 16) < 0).count();
    return run.chars().anyMatch(Character::isDigit) || wrong <= (run.length() - 1) / 4;
  }
}
