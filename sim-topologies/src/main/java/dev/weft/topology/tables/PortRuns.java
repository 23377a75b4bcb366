package dev.weft.topology.tables;

import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;

/** An LFT as text, from LID 1 on: {@code 0 7*3 1-4 x*2}, where {@code x} is no route. */
final class PortRuns {
  private static final int NO_ROUTE = SiteTables.NO_ROUTE & 0xFF;
  private static final int SHORTEST_RANGE = 3;

  private final String text;
  private final Location location;
  private int at;

  private PortRuns(String text, Location location) {
    this.text = text;
    this.location = location;
  }

  static String write(byte[] table) {
    int end = table.length;
    while (end > 2 && table[end - 1] == SiteTables.NO_ROUTE) {
      end--;
    }
    StringBuilder text = new StringBuilder();
    for (int lid = 1; lid < end; ) {
      int port = table[lid] & 0xFF;
      int same = runLength(table, lid, end, 0);
      int rising = runLength(table, lid, end, 1);
      text.append(lid == 1 ? "" : " ").append(port == NO_ROUTE ? "x" : Integer.toString(port));
      if (same > 1) {
        text.append('*').append(same);
      } else if (rising >= SHORTEST_RANGE) {
        text.append('-').append(port + rising - 1);
      }
      lid += rising >= SHORTEST_RANGE ? rising : same;
    }
    return text.toString();
  }

  /** The ports, with that of LID 1 first. */
  static IntList read(String text, Location location) {
    return new PortRuns(text, location).ports();
  }

  private static int runLength(byte[] table, int from, int end, int step) {
    int length = 1;
    while (from + length < end
        && (table[from + length] & 0xFF) == (table[from] & 0xFF) + step * length
        && (step == 0 || table[from + length] != SiteTables.NO_ROUTE)) {
      length++;
    }
    return length;
  }

  private IntList ports() {
    IntList ports = new IntArrayList();
    while (at < text.length()) {
      if (take(' ') || take('\n') || take('\t')) {
        continue;
      }
      int first = take('x') ? NO_ROUTE : number(0, Node.MAX_PORTS);
      int step = first != NO_ROUTE && take('-') ? 1 : 0;
      int count =
          step == 1
              ? number(first, Node.MAX_PORTS) - first + 1
              : take('*') ? number(1, Lids.MAX_UNICAST) : 1;
      if (at < text.length() && !Character.isWhitespace(text.charAt(at))) {
        throw fault();
      }
      if (ports.size() + count > Lids.MAX_UNICAST) {
        throw location.error("the table is longer than the 49,151 LIDs of a subnet");
      }
      for (int i = 0; i < count; i++) {
        ports.add(first + step * i);
      }
    }
    return ports;
  }

  private boolean take(char wanted) {
    boolean found = at < text.length() && text.charAt(at) == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private int number(int min, int max) {
    int from = at;
    int value = 0;
    for (;
        at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9' && value <= max;
        at++) {
      value = value * 10 + text.charAt(at) - '0';
    }
    if (at == from || value < min || value > max) {
      at = from;
      throw fault();
    }
    return value;
  }

  private InputException fault() {
    String word = text.substring(text.lastIndexOf(' ', at - 1) + 1).split(" ", 2)[0];
    return location.error(
        Quotes.of(word)
            + " is not a port from 0 to 254, x for no route, a repeat such as 7*3, or a range such as 1-4");
  }
}
