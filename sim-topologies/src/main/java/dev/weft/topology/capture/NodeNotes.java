package dev.weft.topology.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.topology.EndPort;
import dev.weft.topology.Firmware;
import dev.weft.topology.Guids;
import dev.weft.topology.Mtu;
import dev.weft.topology.Node;
import dev.weft.topology.Rate;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The {@code # weft:} comments before a node's record, with what the format cannot say. */
final class NodeNotes {
  static final String MARK = "weft:";

  /** Shared by all nodes that have no notes, so never to be changed. */
  static final NodeNotes NONE = new NodeNotes();

  @Nullable String name;
  @Nullable String description;
  @Nullable Rate rate;
  Mtu mtu = Mtu.DEFAULT;
  Firmware firmware = Firmware.UNKNOWN;
  final Map<Integer, EndPort> uncabledPorts = new TreeMap<>();
  final Map<Integer, Mtu> linkMtus = new TreeMap<>();

  boolean isGuidAssumed;
  final BitSet assumedPortGuids = new BitSet();
  final Map<Integer, Rate> assumedRates = new TreeMap<>();

  /** Reads one note from just after the {@link #MARK}, unless it is of an unknown kind. */
  boolean read(LineCursor in) {
    switch (in.word()) {
      case "name" -> name = in.token();
      case "description" -> description = decode(in);
      case "rate" -> rate = Rate.parse(in.rest(), in.location());
      case "mtu" -> mtu = mtu(in);
      case "firmware" ->
          firmware =
              Firmware.parse(in.token(), in.location())
                  .withPsid(Firmware.parsePsid(in.rest(), in.location()));
      case "link" -> linkMtus.put(port(in), mtu(after("mtu", in)));
      case "assumed" -> readAssumption(in);
      case "port" -> {
        int number = port(in);
        long guid = after("guid", in).hex("a port GUID");
        int lid = PortLine.lid(after("lid", in));
        uncabledPorts.put(number, new EndPort(number, guid, lid, PortLine.lmc(after("lmc", in))));
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private void readAssumption(LineCursor in) {
    if (in.take("link")) {
      assumedRates.put(port(in), after("rate", in).rate());
    } else if (in.take("port")) {
      assumedPortGuids.set(in.number("a port number", 0, Node.MAX_PORTS));
      after("guid", in);
    } else {
      after("guid", in);
      isGuidAssumed = true;
    }
  }

  void write(StringBuilder out) {
    if (name != null) {
      line(out, "name " + name);
    }
    if (description != null) {
      line(out, "description " + URLEncoder.encode(description, UTF_8));
    }
    if (rate != null) {
      line(out, "rate " + rate);
    }
    if (mtu != Mtu.DEFAULT) {
      line(out, "mtu " + mtu);
    }
    if (firmware.hasVersion() || !firmware.psid().isEmpty()) {
      line(out, ("firmware " + firmware.version() + " " + firmware.psid()).strip());
    }
    for (EndPort port : uncabledPorts.values()) {
      String address = " lid " + port.lid() + " lmc " + port.lmc();
      line(out, "port " + port.number() + " guid " + Guids.format(port.guid()) + address);
    }
    for (Map.Entry<Integer, Mtu> link : linkMtus.entrySet()) {
      line(out, "link " + link.getKey() + " mtu " + link.getValue());
    }
    if (isGuidAssumed) {
      line(out, "assumed guid");
    }
    assumedPortGuids.stream().forEach(port -> line(out, "assumed port " + port + " guid"));
    assumedRates.forEach((port, assumed) -> line(out, "assumed link " + port + " rate " + assumed));
  }

  private static void line(StringBuilder out, String note) {
    out.append("# ").append(MARK).append(' ').append(note).append('\n');
  }

  private static LineCursor after(String word, LineCursor in) {
    if (!in.take(word)) {
      throw in.expected("'" + word + "'");
    }
    return in;
  }

  private static int port(LineCursor in) {
    return in.number("a port number", 1, Node.MAX_PORTS);
  }

  private static Mtu mtu(LineCursor in) {
    long bytes = in.number("an MTU");
    return Mtu.ofBytes(bytes)
        .orElseThrow(() -> in.error("an MTU is 256, 512, 1024, 2048 or 4096, not " + bytes));
  }

  private static String decode(LineCursor in) {
    try {
      return URLDecoder.decode(in.rest(), UTF_8);
    } catch (IllegalArgumentException e) {
      throw in.expected("a description in URL encoding");
    }
  }
}
