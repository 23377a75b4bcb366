package dev.weft.topology.capture;

import dev.weft.topology.NodeKind;
import dev.weft.topology.Rate;
import dev.weft.topology.Speed;
import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads iblinkinfo, both with a heading for each node and, as with {@code -l}, without. */
final class LinkInfoReader {
  private static final String MARK = "] ==(";
  private static final String GUID = "0x(?<%s>\\p{XDigit}{16})\\s+";
  private static final String PORT =
      "(?<%1$sLid>\\d{1,5})\\s+(?<%1$sPort>\\d{1,3})\\[[\\s\\d]*\\]\\s*";
  private static final Pattern HEADING =
      Pattern.compile("(?:Switch:?\\s+0x(\\p{XDigit}{16})|(CA|Router):)\\s?(.*):", Pattern.DOTALL);
  private static final Pattern LINE =
      Pattern.compile(
          ("(?:"
                  + GUID.formatted("nearGuid")
                  + "(?:\"(?<near>.*?)\"\\s+)?)?"
                  + PORT.formatted("near"))
              + "==\\((?<link>.*?)\\)==>\\s*"
              + ("(?:(?:"
                  + GUID.formatted("farGuid")
                  + ")?"
                  + PORT.formatted("far")
                  + "\"(?<far>.*)\"\\s*\\((?<note>.*)\\)")
              + "|\\[\\s*\\]\\s*\"\"\\s*\\(\\s*\\)|\"Port not available\")",
          Pattern.DOTALL);
  private static final Pattern RATE = Pattern.compile("\\s*(\\d+X)\\s+([\\d.]+)\\s+Gbps");
  private static final Pattern COULD_BE =
      Pattern.compile("Could be\\s+(?:(\\d+X)|(FDR10)|([\\d.]+)\\s+Gbps)");
  private static final Map<String, Speed> SPEEDS =
      Map.of(
          "2.5",
          Speed.SDR,
          "5.0",
          Speed.DDR,
          "10.0",
          Speed.QDR,
          "14.0625",
          Speed.FDR,
          "25.78125",
          Speed.EDR,
          "53.125",
          Speed.HDR,
          "106.25",
          Speed.NDR,
          "212.5",
          Speed.XDR);

  /** Only a switch's has a GUID. */
  private record Heading(NodeKind kind, long guid, String description) {}

  private final List<LinkLine> lines = new ArrayList<>();
  private final List<SeenPort> facingSilence = new ArrayList<>();
  private @Nullable Heading heading;

  private LinkInfoReader() {}

  static boolean isTelling(String line) {
    return !line.isEmpty() && Character.isDigit(line.charAt(0)) && line.contains(MARK);
  }

  static Topology read(
      String text, Location source, Consumer<String> warnings, CaptureFacts facts) {
    LinkInfoReader reader = new LinkInfoReader();
    StrayLines strays = new StrayLines();
    for (LineCursor in = new LineCursor(text, source.source()); in.nextLine(); ) {
      if (in.take('#')) {
        continue;
      }
      if (in.line().contains(MARK)) {
        reader.add(LinkLine.match(LINE, in, "iblinkinfo"), in);
      } else if (in.take("Switch") || in.take("CA:") || in.take("Router:")) {
        reader.heading = heading(LinkLine.match(HEADING, in, "iblinkinfo"));
      } else {
        strays.skip(in);
      }
    }
    strays.report(warnings);
    LinkList.warnOfSilence(reader.facingSilence, warnings);
    LinkInfoGaps.fill(reader.lines);
    Topology topology = LinkList.ofEveryPort(reader.lines, source, warnings);
    facts.takeStates(reader.lines);
    facts.shown.add(CaptureFacts.Detail.SUPPORTED_RATES);
    return topology;
  }

  private static Heading heading(Matcher line) {
    return line.group(1) != null
        ? new Heading(NodeKind.SWITCH, HexFormat.fromHexDigitsToLong(line.group(1)), line.group(3))
        : new Heading(line.group(2).equals("CA") ? NodeKind.CA : NodeKind.ROUTER, 0, line.group(3));
  }

  private void add(Matcher line, LineCursor in) {
    // With -l the description is padded on the left.
    SeenPort near =
        line.group("near") != null
            ? port(line, "near", line.group("near").stripLeading(), in.location())
            : underHeading(line, in);
    String link = line.group("link");
    if (line.group("far") != null) {
      SeenPort far = port(line, "far", line.group("far"), in.location());
      Rate rate = rate(link, in.location());
      near.isWaiting = link.contains("Initialize/") || link.contains("Armed/");
      if (rate != null && line.group("note").contains("Could be")) {
        near.supported = couldBe(rate, line.group("note"));
        far.supported = near.supported;
      }
      lines.add(new LinkLine(near, far, rate));
      return;
    }
    lines.add(new LinkLine(near, null, null));
    if (!link.contains("Down/")) {
      facingSilence.add(near);
    }
  }

  /** The tool names the width and the speed that both ends support, where the link has less. */
  private static Rate couldBe(Rate rate, String note) {
    Rate best = rate;
    for (Matcher hint = COULD_BE.matcher(note); hint.find(); ) {
      String width = hint.group(1) == null ? rate.width().toString() : hint.group(1);
      Speed speed =
          hint.group(2) != null
              ? Speed.FDR10
              : SPEEDS.getOrDefault(String.valueOf(hint.group(3)), rate.speed());
      best = best.max(Rate.named(width + speed).orElse(rate));
    }
    return best;
  }

  private SeenPort underHeading(Matcher line, LineCursor in) {
    Heading node = heading;
    if (node == null || (node.kind == NodeKind.SWITCH) != (line.group("nearGuid") == null)) {
      throw in.error(
          "this port belongs to no node: a Switch, CA or Router line is missing above it");
    }
    SeenPort port = port(line, "near", node.description, in.location());
    port.kind = node.kind;
    port.guid = port.isOnSwitch() ? node.guid : port.guid;
    return port;
  }

  private static SeenPort port(Matcher line, String end, String description, Location location) {
    SeenPort port =
        new SeenPort(
            Integer.parseInt(line.group(end + "Port")),
            Integer.parseInt(line.group(end + "Lid")),
            description,
            location);
    String guid = line.group(end + "Guid");
    port.guid = guid == null ? 0 : HexFormat.fromHexDigitsToLong(guid);
    return port;
  }

  /** A tool that is older than the hardware prints "undefined" for a width or a speed. */
  private static @Nullable Rate rate(String link, Location location) {
    Matcher rate = RATE.matcher(link);
    if (!rate.lookingAt()) {
      return null;
    }
    Speed speed = link.contains("FDR10") ? Speed.FDR10 : SPEEDS.get(rate.group(2));
    if (speed == null) {
      throw location.error("no link runs at " + rate.group(2) + " Gbps a lane");
    }
    return LinkLine.rate(rate.group(1), speed.name(), location);
  }
}
