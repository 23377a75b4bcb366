package dev.weft.session.result;

import dev.weft.management.event.Event;
import dev.weft.management.event.NodeNaming;

/** An {@link Event} in words. */
public record TimelineEntry(long timeNs, String kind, String source, String text) {
  public static TimelineEntry of(long timeNs, String source, Event event, NodeNaming names) {
    return new TimelineEntry(timeNs, event.kind(), source, event.describe(names));
  }
}
