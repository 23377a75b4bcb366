package dev.weft.simulator.kernel;

import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs events on one shard while they are few, and on as many as help while they are many. The
 * order of events at each device is the same either way, so the choice changes no result.
 */
final class Dispatcher {
  /** With fewer events than this in a window, a shard would spend its time waiting for the rest. */
  private static final int EVENTS_FOR_A_SHARD = 96;

  private static final int EVENTS_BETWEEN_REVIEWS = 1 << 12;
  private static final int WINDOWS_BETWEEN_REVIEWS = 256;
  private static final long LONGEST_PATIENCE = 1L << 26;

  private final Shard whole;
  private final DeviceGroups homes;
  private final long windowPs;
  private @Nullable ShardGroup crew;
  private boolean alwaysShares;
  private long sharedWindows;
  private long reviewedWindows;
  private long reviewedEvents;
  private long reviewedPs;

  /** Events to run alone before the next try. It grows with each crew that was not worth having. */
  private long patience = EVENTS_BETWEEN_REVIEWS;

  private long nextTry = patience;

  Dispatcher(Shard whole, DeviceGroups homes, long windowPs) {
    this.whole = whole;
    this.homes = homes;
    this.windowPs = windowPs;
  }

  /** Runs until software says that it is done. Afterwards one shard holds everything again. */
  void runUntil(BooleanSupplier isDone) {
    try {
      while (!isDone.getAsBoolean()) {
        if (!(crew == null ? stepAlone() : stepTogether(crew))) {
          throw new IllegalStateException("the simulation ran out of events in mid-command");
        }
      }
    } finally {
      merge();
    }
  }

  long sharedWindows() {
    return sharedWindows;
  }

  void shareAlways(boolean isOn) {
    alwaysShares = isOn;
  }

  private boolean stepAlone() {
    if (whole.work >= nextTry || alwaysShares) {
      long windows = 1 + (whole.nowPs - reviewedPs) / windowPs;
      int size = sizeFor((whole.work - reviewedEvents) / windows);
      reviewAloneAfter(EVENTS_BETWEEN_REVIEWS);
      if (size > 1) {
        split(size);
        return true;
      }
    }
    return whole.step(Shard.NEVER);
  }

  private boolean stepTogether(ShardGroup present) {
    long windows = present.windows() - reviewedWindows;
    if (windows < WINDOWS_BETWEEN_REVIEWS) {
      return present.step();
    }
    long eventsPerWindow = (present.work() - reviewedEvents) / windows;
    reviewedWindows = present.windows();
    reviewedEvents = present.work();
    // Only a change by half or double counts, so that a load near a threshold does not regroup
    // often.
    if (sizeFor(2 * eventsPerWindow) < present.size()
        || sizeFor(eventsPerWindow / 2) > present.size()) {
      boolean wasBrief = reviewedWindows <= 2 * WINDOWS_BETWEEN_REVIEWS;
      patience = wasBrief ? Math.min(2 * patience, LONGEST_PATIENCE) : EVENTS_BETWEEN_REVIEWS;
      merge();
    }
    return true;
  }

  private int sizeFor(long eventsPerWindow) {
    return alwaysShares
        ? homes.count()
        : (int) Math.min(homes.count(), eventsPerWindow / EVENTS_FOR_A_SHARD);
  }

  private void split(int size) {
    crew = new ShardGroup(homes, size, windowPs);
    reviewedWindows = 0;
    reviewedEvents = 0;
  }

  private void merge() {
    if (crew != null) {
      crew.close();
      sharedWindows += crew.windows();
      crew = null;
      homes.regroup(List.of(whole), whole);
      reviewAloneAfter(patience);
    }
  }

  private void reviewAloneAfter(long events) {
    reviewedEvents = whole.work;
    reviewedPs = whole.nowPs;
    nextTry = whole.work + events;
  }
}
