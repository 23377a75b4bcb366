package dev.weft.session.events;

import dev.weft.management.event.Event;
import dev.weft.management.event.NodeNaming;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The timeline, for expectations to search. Only the latest events are kept, but a search that is
 * open counts each as it comes, and so forgets none. The engine's thread waits for this consumer to
 * catch up before it looks, so no verdict depends on how fast either thread is.
 */
public final class Journal implements EventConsumer {
  public static final int LINES_KEPT = 100_000;

  private record Line(long timeNs, Event event) {}

  private final NodeNaming names;

  private final Deque<Line> lines = new ArrayDeque<>();
  private final Map<String, LineSearch> searchesByPattern = new HashMap<>();
  private final SearchIndex index = new SearchIndex();
  private long forgottenUntilNs = Long.MIN_VALUE;
  private long added;
  private Runnable catchUp = () -> {};

  public Journal(NodeNaming names) {
    this.names = names;
  }

  public NodeNaming naming() {
    return names;
  }

  @Override
  public void attachTo(EventRing ring) {
    catchUp = ring::flush;
  }

  @Override
  public void onEvent(long timeNs, String source, Event event) {
    if (!event.isAboutTheFabric()) {
      return;
    }
    if (lines.size() == LINES_KEPT) {
      forgottenUntilNs = lines.removeFirst().timeNs;
    }
    lines.add(new Line(timeNs, event));
    long number = added++;
    if (!searchesByPattern.isEmpty()) {
      for (String text : sentences(event)) {
        index.forEachCandidate(text, search -> search.offer(number, timeNs, text));
      }
    }
  }

  /** Each call needs its {@link #close}. In the pattern, {@code *} stands for anything. */
  public LineSearch open(String pattern) {
    catchUp();
    LineSearch search = searchesByPattern.computeIfAbsent(pattern, this::begin);
    search.users++;
    return search;
  }

  /** Call it before reading a search. */
  public void catchUp() {
    catchUp.run();
  }

  public void close(LineSearch search) {
    catchUp();
    if (--search.users == 0) {
      searchesByPattern.remove(search.pattern());
      index.remove(search);
    }
  }

  /** A pattern may name a node in any of the ways that weft shows one. */
  private List<String> sentences(Event event) {
    return Stream.of(names, NodeNaming.AS_DESCRIBED, NodeNaming.IN_FULL)
        .map(event::describe)
        .distinct()
        .toList();
  }

  private LineSearch begin(String pattern) {
    LineSearch search = new LineSearch(pattern, forgottenUntilNs);
    long number = added - lines.size();
    for (Line line : lines) {
      for (String text : sentences(line.event)) {
        search.offer(number, line.timeNs, text);
      }
      number++;
    }
    index.add(search);
    return search;
  }
}
