package dev.weft.topology.capture;

import dev.weft.topology.input.Location;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds a tool's own output in what a terminal or a parallel shell made of it. */
final class CaptureText {
  /** A line that only one format has. */
  record Sign(CaptureFormat format, boolean isPrefixed) {}

  /** Compiled on first use: a clean capture never gets here. */
  private static final class Shapes {
    /** How the tools' other lines begin. */
    static final Pattern OUTPUT =
        Pattern.compile(
            "#|\\[\\d{1,3}][(\\[\\s\"]|(devid|sysimgguid|rtguid)=|(Switch|CA|Router):|Switch 0x");
  }

  private CaptureText() {}

  /** Every line keeps its number. */
  static String clean(String text, Location source) {
    String shown = TerminalCodes.strip(text);
    if (firstSign(shown).filter(Sign::isPrefixed).isEmpty()) {
      return shown;
    }
    HostPrefix prefix =
        new HostPrefix(
            line ->
                CaptureFormat.toldBy(line).isPresent() || Shapes.OUTPUT.matcher(line).lookingAt());
    List<String> lines = shown.lines().map(String::strip).toList();
    // A first pass learns the host, whose output may begin with blank lines or complaints.
    for (int i = 0; i < lines.size(); i++) {
      prefix.strip(lines.get(i), new Location(source.source(), i + 1));
    }
    StringBuilder bare = new StringBuilder(shown.length());
    lines.forEach(line -> bare.append(prefix.strip(line, source)).append('\n'));
    return bare.toString();
  }

  static Optional<Sign> firstSign(String text) {
    return text.lines()
        .map(TerminalCodes::strip)
        .map(CaptureText::sign)
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** In a fabric file, free text follows only {@code name:} and keys that are indented. */
  private static Optional<Sign> sign(String line) {
    String stripped = line.strip();
    Optional<CaptureFormat> prefixed = HostPrefix.behind(stripped).flatMap(CaptureFormat::toldBy);
    if (prefixed.isEmpty()) {
      return CaptureFormat.toldBy(stripped).map(format -> new Sign(format, false));
    }
    String prefix = line.substring(0, line.indexOf(':') + 1);
    // srun pads the numbers of its tasks.
    boolean isOuter = line.startsWith(stripped) || Character.isDigit(stripped.charAt(0));
    boolean isHost = isOuter && !prefix.equals("name:");
    return prefixed.filter(format -> isHost).map(format -> new Sign(format, true));
  }
}
