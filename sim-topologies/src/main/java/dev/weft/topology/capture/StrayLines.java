package dev.weft.topology.capture;

import dev.weft.topology.input.Location;
import dev.weft.topology.input.Spelling;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells lines that merely got into a capture from lines of the fabric that were damaged. */
final class StrayLines {
  /** Compiled on first use: a clean capture never gets here. */
  private static final class Shapes {
    static final Pattern TOOL_OUTPUT =
        Pattern.compile(
            "DR path |Chassis \\d|Non-Chassis Nodes|Hostname: |ib(warn|error|panic|netdiscover|linkinfo): "
                + "|-[IWE]- |\\S{1,200}\\.c:\\d");
    static final Pattern NODE = Pattern.compile("(\\S*+)\\s++\\d++\\s++\"");
    static final Pattern PORT = Pattern.compile("\"\\s?\\[\\d|\"[SHR]-\\p{XDigit}{16}");
    static final Pattern SETTING = Pattern.compile("([A-Za-z]++)\\s*+=\\s*+(0x|\\d++$)");
  }

  private @Nullable Location first;
  private String firstText = "";
  private String firstHint = "";
  private int count;

  /** Passes over the current line, unless a part of the fabric would be lost with it. */
  void skip(LineCursor in) {
    String line = in.line();
    if (Shapes.TOOL_OUTPUT.matcher(line).lookingAt()) {
      return;
    }

    Matcher node = Shapes.NODE.matcher(line);
    if (node.lookingAt()) {
      String kind = LineCursor.excerpt(node.group(1));
      throw in.error("unknown kind of node '" + kind + "'" + hint(node, NodeLine.KEYWORDS));
    }
    if (Shapes.PORT.matcher(line).find()) {
      throw in.error("'" + LineCursor.excerpt(line) + "' is a damaged node or port line");
    }
    // A mistyped setting changes the fabric, so it is the line to show rather than a prompt.
    Matcher setting = Shapes.SETTING.matcher(line);
    String hint = setting.lookingAt() ? hint(setting, NetFileSettings.KEYS) : "";
    if (count++ == 0 || (firstHint.isEmpty() && !hint.isEmpty())) {
      first = in.location();
      firstText = LineCursor.excerpt(line);
      firstHint = hint;
    }
  }

  void report(Consumer<String> warnings) {
    if (first != null) {
      String more = count == 1 ? "" : ", and " + (count - 1) + " more such lines";
      warnings.accept(
          first + ": skipped '" + firstText + "', which is not topology" + more + firstHint);
    }
  }

  private static String hint(Matcher word, List<String> valid) {
    return Spelling.hint(word.group(1), valid);
  }
}
