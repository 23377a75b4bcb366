package dev.weft.management.sm;

import dev.weft.management.event.Event;
import dev.weft.management.event.EventSink;
import dev.weft.management.event.Progress;
import dev.weft.management.mad.Clock;

/** Is told what the management logic on one port does. */
public interface SmObserver extends Progress {
  void emit(Event event);

  /** An observer that adds the port's name and the time, and tells a sink. */
  static SmObserver from(String port, Clock clock, EventSink sink) {
    return new SmObserver() {
      @Override
      public void report(String stage, int done, int total) {
        sink.report(stage, done, total);
      }

      @Override
      public void emit(Event event) {
        sink.emit(clock.nowNs(), port, event);
      }
    };
  }
}
