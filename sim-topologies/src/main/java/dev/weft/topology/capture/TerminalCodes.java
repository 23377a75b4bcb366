package dev.weft.topology.capture;

import java.util.regex.Pattern;

/** Removes colours, window titles and backspaced characters from a terminal's log. */
public final class TerminalCodes {
  private static final char ESCAPE = '\033';
  private static final char BELL = '\007';
  private static final char BACKSPACE = '\b';

  /** How {@code cat -v} and editors show the escape in front of a colour. */
  private static final String SHOWN_ESCAPE = "^[[";

  /** Compiled on first use: a clean capture never gets here. The forms are those of ECMA-48. */
  private static final class Shapes {
    /** Some terminals draw a run of spaces by moving the cursor. */
    static final Pattern MOVE_RIGHT = Pattern.compile("\\e\\[\\d*+[CG]");

    static final Pattern SEQUENCE =
        Pattern.compile(
            String.join(
                "|",
                "(?:\\e|\\^\\[)\\[[0-?]*+[ -/]*+[@-~]", // A control sequence, such as a colour.
                "\\e[]PX^_k][^\\a\\e\\r\\n]*+\\a?", // A string, such as a window's title.
                "\\e[ -/]*+[0-~]", // Any other, such as a choice of characters.
                "[\\a\\x0e\\x0f]"));
  }

  private TerminalCodes() {}

  /** Every line keeps its number. */
  public static String strip(String text) {
    if (!hasAny(text)) {
      return text;
    }
    String spaced = Shapes.MOVE_RIGHT.matcher(text).replaceAll(" ");
    return rubOut(Shapes.SEQUENCE.matcher(spaced).replaceAll(""));
  }

  /** A capture may have many megabytes, and the JVM is fastest at finding one character. */
  private static boolean hasAny(String text) {
    return text.indexOf(ESCAPE) >= 0
        || text.indexOf(BACKSPACE) >= 0
        || text.indexOf(BELL) >= 0
        || (text.indexOf('^') >= 0 && text.contains(SHOWN_ESCAPE));
  }

  private static String rubOut(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    int lineStart = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == BACKSPACE) {
        shown.setLength(Math.max(lineStart, shown.length() - 1));
      } else {
        shown.append(c);
        lineStart = c == '\n' || c == '\r' ? shown.length() : lineStart;
      }
    }
    return shown.toString();
  }
}
