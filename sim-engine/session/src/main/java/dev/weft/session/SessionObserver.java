package dev.weft.session;

import dev.weft.management.event.Progress;
import dev.weft.session.result.TimelineEntry;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Who hears from a session.
 *
 * @param keepsHistory whether the session keeps its timeline and every step's figures, which one
 *     that stays up for ever must not
 * @param log gets each event as it happens
 */
public record SessionObserver(
    Consumer<String> warn,
    Progress progress,
    boolean keepsHistory,
    Optional<Consumer<TimelineEntry>> log) {
  public static final SessionObserver NONE = withHistory(warning -> {}, Progress.NONE);

  public static SessionObserver withHistory(Consumer<String> warn, Progress progress) {
    return new SessionObserver(warn, progress, true, Optional.empty());
  }

  public static SessionObserver withoutHistory(
      Consumer<String> warn, Optional<Consumer<TimelineEntry>> log) {
    return new SessionObserver(warn, Progress.NONE, false, log);
  }
}
