package dev.weft.topology.capture;

import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.Rate;
import dev.weft.topology.input.Location;
import org.jspecify.annotations.Nullable;

/** A port's line: {@code [1](guid) "peer"[7] # lid 4 lmc 0 "description" lid 9 4xHDR}. */
final class PortLine {
  /** The peer of a line that only gives its port an alias. */
  static final String NO_PEER = "";

  final Location location;
  final int number;
  String peerId;
  int peerPort = 1;

  /** 0 unless the line gives it. */
  long peerGuid;

  /** Where its peer's description stands. Few lines are ever asked for it, so none keeps a copy. */
  private final LineCursor text;

  private int descriptionStart;
  private int descriptionEnd;

  int peerLid;

  int lid;
  int lmc;

  /** The rate that the link was seen to run at, which overrides {@link #enabled}. */
  @Nullable Rate rate;

  EnabledRates enabled;

  /** Whether the cable has been made from its other end. */
  boolean joined;

  /** Reads a line from just after its opening bracket, and files it under its node. */
  PortLine(LineCursor in, NodeStanza node, EnabledRates defaults, IgnoredWords ignored) {
    text = in;
    location = in.location();
    enabled = defaults;
    number = portNumber(in);
    if (number > node.portCount) {
      throw in.error(node.noSuchPort(number));
    }
    PortLine earlier = node.ports[number];
    if (earlier != null) {
      throw location.error(
          "port %s is cabled twice; its first cable is at %s", node.port(number), earlier.location);
    }
    node.ports[number] = this;
    long guid = labelsAndGuid(in, !node.isSwitch());
    if (!node.isSwitch()) {
      node.portGuids[number] = guid;
    }
    peerId = in.quoted("the node at the other end");
    if (peerId.isEmpty()) {
      throw in.error("the node at the other end has an empty name");
    }
    if (in.take('[')) {
      peerPort = portNumber(in);
      peerGuid = labelsAndGuid(in, false);
    }
    while (in.hasMore() && !in.take('#')) {
      if (atLid(in)) {
        break; // ibsim needs no '#' in front of it.
      }
      if (!option(in)) {
        ignored.skip(in);
      }
    }
    comment(in, node);
  }

  static String format(String id, int port) {
    return "\"" + id + "\"[" + port + "]";
  }

  /** A port that was never configured may show the permissive LID, which is no address. */
  static int lid(LineCursor in) {
    int lid = in.number("a LID", 0, Lids.PERMISSIVE);
    return Lids.isUnicast(lid) ? lid : Lids.NONE;
  }

  static int lmc(LineCursor in) {
    return in.number("an LMC", 0, Lids.MAX_LMC);
  }

  /** Whether the line gives a rate, or the file has enabled any widths or speeds for it. */
  boolean tellsRate() {
    return rate != null || enabled.isStated();
  }

  boolean hasPeer() {
    return !peerId.isEmpty();
  }

  String peerDescription() {
    return text.between(descriptionStart, descriptionEnd);
  }

  String peer() {
    return format(peerId, peerPort);
  }

  private static int portNumber(LineCursor in) {
    int number = in.number("a port number", 1, Node.MAX_PORTS);
    in.expect(']');
    return number;
  }

  /** Skips labels such as {@code [ext 6]} and {@code (1/1/1)}. A GUID can only come last. */
  private static long labelsAndGuid(LineCursor in, boolean guidExpected) {
    long guid = 0;
    while (in.peek() == '(' || in.peek() == '[') {
      if (in.take('[')) {
        in.upTo(in.find(']'), "']'");
        continue;
      }
      in.expect('(');
      int closing = in.find(')');
      if (in.isHexUpTo(closing)) {
        guid = in.hex("a port GUID");
        in.expect(')');
        continue;
      }
      guid = 0;
      String label = in.upTo(closing, "')'");
      if (guidExpected && in.peek() != '(' && !label.contains("/")) {
        throw in.error("'" + LineCursor.excerpt(label) + "' is not a port GUID");
      }
    }
    return guid;
  }

  /** Whether a LID comes next, and not just the word. */
  private static boolean atLid(LineCursor in) {
    int start = in.position();
    boolean found = in.take("lid") && in.atDigit();
    in.moveTo(start);
    return found;
  }

  private boolean option(LineCursor in) {
    if (takeOption('w', in)) {
      enabled = enabled.withWidths(in);
    } else if (takeOption('s', in)) {
      enabled = enabled.withSpeeds(in);
    } else if (takeOption('e', in)) {
      enabled = enabled.withExtendedSpeeds(in);
    } else {
      return false;
    }
    return true;
  }

  private static boolean takeOption(char letter, LineCursor in) {
    int start = in.position();
    if (in.take(letter) && in.take('=')) {
      return true;
    }
    in.moveTo(start);
    return false;
  }

  private void comment(LineCursor in, NodeStanza node) {
    if (!node.isSwitch() && atLid(in) && in.take("lid")) {
      lid = lid(in);
      lmc = in.take("lmc") ? lmc(in) : 0;
      rateAfterLid(in);
    }
    // The peer's description may hold anything, quotes included, so look for its end from behind.
    int lastQuote = in.findLast('"');
    if (lastQuote != LineCursor.NOT_FOUND) {
      if (in.take('"') && in.position() <= lastQuote) {
        descriptionStart = in.position();
        descriptionEnd = lastQuote;
      }
      in.moveTo(lastQuote + 1);
    }
    while (rate == null && in.hasMore()) {
      if (in.take("lid") && in.atDigit()) {
        peerLid = lid(in);
        rateAfterLid(in);
      } else if (!option(in)) {
        rate = Rate.named(in.token()).orElse(null);
      }
    }
  }

  private void rateAfterLid(LineCursor in) {
    if (in.atDigit() || in.peek() == '?') {
      rate = in.rate();
    }
  }
}
