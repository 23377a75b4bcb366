package dev.weft.session.events;

import dev.weft.management.event.Event;
import dev.weft.management.event.NodeNaming;
import dev.weft.session.result.TimelineEntry;
import java.util.ArrayList;
import java.util.List;

/** Keeps every event of a run that will end, for its report. */
public final class Timeline implements EventConsumer {
  private record Entry(long timeNs, String source, Event event) {}

  private final List<Entry> entries = new ArrayList<>();

  @Override
  public synchronized void onEvent(long timeNs, String source, Event event) {
    entries.add(new Entry(timeNs, source, event));
  }

  /** The time of the last event, or 0. */
  public synchronized long lastNs() {
    return entries.isEmpty() ? 0 : entries.get(entries.size() - 1).timeNs;
  }

  /** With times that count from {@code zeroNs}. */
  public synchronized List<TimelineEntry> inWords(long zeroNs, NodeNaming names) {
    return entries.stream()
        .map(entry -> TimelineEntry.of(entry.timeNs - zeroNs, entry.source, entry.event, names))
        .toList();
  }
}
