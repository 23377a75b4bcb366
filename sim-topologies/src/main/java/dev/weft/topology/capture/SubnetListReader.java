package dev.weft.topology.capture;

import static java.util.Objects.requireNonNull;

import dev.weft.topology.Lids;
import dev.weft.topology.Speed;
import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads {@code opensm-subnet.lst} and ibdiagnet's {@code .lst}. Numbers are hexadecimal. */
final class SubnetListReader {
  private static final Pattern START =
      Pattern.compile("\\{\\s*+(SW|CA|Rt|RT|RTR)(-SM)?\\s++Ports:");
  private static final int GROUPS_PER_PORT = 11;
  private static final String PORT =
      "\\{ (SW|CA|Rt|RTR?)(-SM)? Ports:(h{1,2}) SystemGUID:(h{1,16}) NodeGUID:(h{1,16}) PortGUID:(h{1,16})"
          + " VenID:(h{1,8}) DevID:(h{1,8}) Rev:h+ \\{(.*?)\\} LID:(h{1,4}) PN:(h{1,2}) \\} ";
  private static final Pattern LINE =
      Pattern.compile(
          (PORT + PORT + "PHY=(\\S+) LOG=(?<state>\\w{3,})(?: SPD=(\\S+))?")
              .replace("h", "\\p{XDigit}")
              .replace(" ", "\\s*+"),
          Pattern.DOTALL);
  private static final Map<String, Speed> SPEEDS =
      Map.of(
          "2.5", Speed.SDR, "5", Speed.DDR, "10", Speed.QDR, "14", Speed.FDR, "25", Speed.EDR, "50",
          Speed.HDR, "100", Speed.NDR, "200", Speed.XDR);

  private final List<LinkLine> lines = new ArrayList<>();
  private @Nullable SeenPort manager;
  private boolean hasSpeeds;

  private SubnetListReader() {}

  static boolean isTelling(String line) {
    return START.matcher(line).lookingAt();
  }

  /** Takes Gb/s a lane, as ibdiagnet and OpenSM round it. FDR10 goes by its name. */
  static String speedName(String speed) {
    return SPEEDS.containsKey(speed) ? SPEEDS.get(speed).name() : speed;
  }

  static Topology read(
      String text, Location source, Consumer<String> warnings, CaptureFacts facts) {
    SubnetListReader reader = new SubnetListReader();
    StrayLines strays = new StrayLines();
    for (LineCursor in = new LineCursor(text, source.source()); in.nextLine(); ) {
      if (in.peek() == '{') {
        reader.add(LinkLine.match(LINE, in, "a subnet list"), in.location());
      } else if (!in.take('#')) {
        strays.skip(in);
      }
    }
    strays.report(warnings);
    facts.takeStates(reader.lines);
    if (reader.mayHideFastLinks()) {
      warnings.accept(
          source
              + ": the ibdiagnet of ibutils shows FDR and all faster links as QDR, so their speed"
              + " is unknown; ibnetdiscover shows it");
      reader.lines.replaceAll(
          line -> isQdr(line) ? new LinkLine(line.near(), line.far(), line.rate(), true) : line);
    }
    return LinkList.ofCables(reader.lines, reader.manager, source, warnings);
  }

  /** OpenSM lists each cable from both ends, and ibdiagnet2 knows the extended speeds. */
  private boolean mayHideFastLinks() {
    Set<List<Long>> nearEnds =
        lines.stream().map(line -> place(line.near())).collect(Collectors.toSet());
    return lines.stream().anyMatch(SubnetListReader::isQdr)
        && lines.stream()
            .noneMatch(
                line ->
                    nearEnds.contains(place(requireNonNull(line.far())))
                        || (line.rate() != null && line.rate().speed().compareTo(Speed.QDR) > 0));
  }

  private static List<Long> place(SeenPort port) {
    return List.of(port.nodeGuid, (long) port.number);
  }

  private static boolean isQdr(LinkLine line) {
    return line.rate() != null && line.rate().speed() == Speed.QDR;
  }

  /** Lists from before there was a second speed give none. */
  private void add(Matcher line, Location location) {
    String speed = line.group(2 * GROUPS_PER_PORT + 3);
    if (speed == null && hasSpeeds) {
      throw location.error("this line lacks the SPD= that others have; the file may be cut off");
    }
    hasSpeeds = speed != null;
    String name = speed == null ? "SDR" : speedName(speed);
    SeenPort near = port(line, 0, location);
    near.isWaiting = line.group("state").matches("INI.*|ARM.*");
    lines.add(
        new LinkLine(
            near,
            port(line, GROUPS_PER_PORT, location),
            LinkLine.rate(line.group(2 * GROUPS_PER_PORT + 1), name, location),
            speed == null));
  }

  private SeenPort port(Matcher line, int before, Location location) {
    IntToLongFunction hex = group -> HexFormat.fromHexDigitsToLong(line.group(before + group));
    SeenPort port =
        new SeenPort(
            (int) hex.applyAsLong(11), (int) hex.applyAsLong(10), line.group(before + 9), location);
    port.setKind(line.group(before + 1));
    port.portCount = (int) hex.applyAsLong(3);
    port.systemImageGuid = hex.applyAsLong(4);
    port.nodeGuid = hex.applyAsLong(5);
    port.guid = hex.applyAsLong(6);
    port.vendorId = (int) hex.applyAsLong(7) & 0xFF_FFFF;
    // OpenSM swaps some device IDs as if they had 32 bits, which moves them to the top half.
    long device = hex.applyAsLong(8);
    port.deviceId = (int) (device > 0xFFFF ? device >>> Short.SIZE : device);
    // The mark means that the port's LID is the manager's, as it also is where both are 0.
    if (manager == null && line.group(before + 2) != null && port.lid != Lids.NONE) {
      manager = port;
    }
    return port;
  }
}
