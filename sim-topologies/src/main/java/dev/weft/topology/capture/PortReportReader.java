package dev.weft.topology.capture;

import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code ibnetdiscover -p}, which has a line for each port. */
final class PortReportReader {
  private static final Pattern START = Pattern.compile("(SW|CA|RT)\\s++\\d++\\s++\\d++\\s++0x");
  private static final String PORT =
      "(SW|CA|RT)\\s+(\\d{1,5})\\s+(\\d{1,3})\\s+0x(\\p{XDigit}{16})\\s+";
  private static final Pattern LINE =
      Pattern.compile(
          PORT
              + "(\\S+)\\s+(\\S+)\\s+(?:-\\s+"
              + PORT
              + "\\(\\s*'(.*?)'\\s+-\\s+'(.*)'\\s*\\)|'(.*)')",
          Pattern.DOTALL);

  private PortReportReader() {}

  static boolean isTelling(String line) {
    return START.matcher(line).lookingAt();
  }

  static Topology read(String text, Location source, Consumer<String> warnings) {
    List<LinkLine> lines = new ArrayList<>();
    StrayLines strays = new StrayLines();
    for (LineCursor in = new LineCursor(text, source.source()); in.nextLine(); ) {
      if (in.take("SW") || in.take("CA") || in.take("RT")) {
        lines.add(line(LinkLine.match(LINE, in, "ibnetdiscover -p"), in.location()));
      } else if (!in.take('#')) {
        strays.skip(in);
      }
    }
    strays.report(warnings);
    return LinkList.ofEveryPort(lines, source, warnings);
  }

  /** The rate of a port without a cable means nothing. */
  private static LinkLine line(Matcher line, Location location) {
    if (line.group(7) == null) {
      return new LinkLine(port(line, 1, line.group(13), location), null, null);
    }
    return new LinkLine(
        port(line, 1, line.group(11), location),
        port(line, 7, line.group(12), location),
        LinkLine.rate(line.group(5), line.group(6), location));
  }

  private static SeenPort port(Matcher line, int group, String description, Location location) {
    SeenPort port =
        new SeenPort(
            Integer.parseInt(line.group(group + 2)),
            Integer.parseInt(line.group(group + 1)),
            description,
            location);
    port.guid = HexFormat.fromHexDigitsToLong(line.group(group + 3));
    port.setKind(line.group(group));
    return port;
  }
}
