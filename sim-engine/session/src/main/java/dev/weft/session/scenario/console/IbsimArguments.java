package dev.weft.session.scenario.console;

import dev.weft.topology.Node;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What follows the first word of an ibsim command, read from left to right. */
final class IbsimArguments {
  private static final Pattern TARGET =
      Pattern.compile("\\s*\"([^\"]*)\"(?:\\s*\\[\\s*(\\w+)\\s*])?");
  private static final Pattern NUMBER = Pattern.compile("\\s*(\\w+)");
  private static final Pattern END = Pattern.compile("\\s*(?:#.*)?$");

  private final Topology topology;
  private final NodeIds ids;
  private final String usage;
  private final Location location;
  private String rest;

  IbsimArguments(ConsoleLine line, String usage, Topology topology, NodeIds ids) {
    this.topology = topology;
    this.ids = ids;
    this.usage = usage;
    location = line.location();
    rest = line.arguments();
  }

  NodeOrPort target() {
    MatchResult match = next(TARGET);
    int index = ids.find(match.group(1), location);
    Node node = topology.nodes().get(index);

    if (match.group(2) == null) {
      return new NodeOrPort(
          node.name(),
          IntStream.rangeClosed(node.isSwitch() ? 0 : 1, node.portCount())
              .mapToObj(number -> new PortRef(index, number))
              .toList(),
          true);
    }
    long number = parse(match.group(2));
    if (!node.hasPort(number)) {
      throw error(PortFinder.noSuchPort(node, match.group(2)));
    }
    PortRef port = new PortRef(index, (int) number);
    return new NodeOrPort(topology.name(port), List.of(port), false);
  }

  PortRef port() {
    NodeOrPort target = target();
    if (target.isWholeNode()) {
      throw misuse();
    }
    return target.ports().get(0);
  }

  /** Any 64 bits, written as in C. */
  long number() {
    return parse(next(NUMBER).group(1));
  }

  int number(String what, int least, int most) {
    long number = number();
    if (number < least || number > most) {
      throw error("%s is from %d to %d".formatted(what, least, most));
    }
    return (int) number;
  }

  MatchResult next(Pattern pattern) {
    Matcher matcher = pattern.matcher(rest);
    if (!matcher.lookingAt()) {
      throw misuse();
    }
    rest = rest.substring(matcher.end());
    return matcher.toMatchResult();
  }

  boolean hasMore() {
    return !END.matcher(rest).matches();
  }

  void end() {
    next(END);
  }

  InputException error(String cause) {
    return new InputException(location, cause);
  }

  private InputException misuse() {
    return error("expected " + usage);
  }

  private long parse(String text) {
    boolean isHex = text.regionMatches(true, 0, "0x", 0, 2);
    try {
      return isHex
          ? Long.parseUnsignedLong(text.substring(2), 16)
          : Long.parseUnsignedLong(text, text.startsWith("0") ? 8 : 10);
    } catch (NumberFormatException e) {
      throw error(
          Quotes.of(text)
              + " is not a number of up to 64 bits: decimal, 0x for hexadecimal, or 0 for octal");
    }
  }
}
