package dev.weft.session.events;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;

/** The times of the timeline's lines that hold a pattern. */
public final class LineSearch {
  private final String pattern;
  private final List<String> literals;
  private final long forgottenUntilNs;
  private final LongList timesNs = new LongArrayList();
  private long lastCounted = -1;
  int users;

  LineSearch(String pattern, long forgottenUntilNs) {
    this.pattern = pattern;
    literals = List.of(pattern.split("\\*", -1));
    this.forgottenUntilNs = forgottenUntilNs;
  }

  public int countSince(long sinceNs) {
    int low = 0;
    int high = timesNs.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (timesNs.getLong(middle) < sinceNs) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return timesNs.size() - low;
  }

  /** False if lines from then on had been forgotten when the search began. */
  public boolean isCompleteSince(long sinceNs) {
    return forgottenUntilNs < sinceNs;
  }

  String pattern() {
    return pattern;
  }

  /** The texts between the pattern's stars. */
  List<String> literals() {
    return literals;
  }

  /** A line that is offered several times in a row counts once. */
  void offer(long lineNumber, long timeNs, String line) {
    if (lineNumber != lastCounted && matches(line)) {
      timesNs.add(timeNs);
      lastCounted = lineNumber;
    }
  }

  private boolean matches(String line) {
    int from = 0;
    for (String literal : literals) {
      int found = line.indexOf(literal, from);
      if (found < 0) {
        return false;
      }
      from = found + literal.length();
    }
    return true;
  }
}
