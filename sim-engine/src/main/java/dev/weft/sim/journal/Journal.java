package dev.weft.sim.journal;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * The timeline, for expectations to search. Only the latest lines are kept, but a search that is
 * open counts each line as it comes, and so forgets none.
 */
public final class Journal {
  public static final int LINES_KEPT = 100_000;

  private record Line(long timeNs, String text) {}

  private final Deque<Line> lines = new ArrayDeque<>();
  private final Map<String, LineSearch> searchesByPattern = new HashMap<>();
  private final SearchIndex index = new SearchIndex();
  private long forgottenUntilNs = Long.MIN_VALUE;
  private long added;

  public void add(long timeNs, String text) {
    if (lines.size() == LINES_KEPT) {
      forgottenUntilNs = lines.removeFirst().timeNs;
    }
    // A server's lines repeat, and then cost only their times.
    lines.add(new Line(timeNs, text.intern()));
    long number = added++;
    index.forEachCandidate(text, search -> search.offer(number, timeNs, text));
  }

  /** Each call needs its {@link #close}. In the pattern, {@code *} stands for anything. */
  public LineSearch open(String pattern) {
    LineSearch search = searchesByPattern.computeIfAbsent(pattern, this::begin);
    search.users++;
    return search;
  }

  public void close(LineSearch search) {
    if (--search.users == 0) {
      searchesByPattern.remove(search.pattern());
      index.remove(search);
    }
  }

  /** The time of the last line, or 0. */
  public long lastNs() {
    return lines.isEmpty() ? 0 : lines.getLast().timeNs;
  }

  private LineSearch begin(String pattern) {
    LineSearch search = new LineSearch(pattern, forgottenUntilNs);
    long number = added - lines.size();
    for (Line line : lines) {
      search.offer(number++, line.timeNs, line.text);
    }
    index.add(search);
    return search;
  }
}
