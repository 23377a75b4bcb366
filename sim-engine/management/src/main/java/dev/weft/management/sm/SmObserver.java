package dev.weft.management.sm;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.event.Event;
import dev.weft.management.event.Progress;

/** Is told what the management logic on one port does. */
public interface SmObserver extends Progress {
  void emit(Event event);

  /** Is shown each subnet that a sweep finds, before any event names its nodes. */
  default void discovered(Subnet subnet) {}
}
