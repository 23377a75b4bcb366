package dev.weft.session.events;

import dev.weft.management.event.Event;
import dev.weft.management.event.Progress;
import dev.weft.simulator.fabric.link.WirePacket;
import java.io.IOException;

/**
 * Reads an {@link EventRing} on a thread of its own, and takes what it has a use for. One that is
 * also a {@link Progress} gets that too.
 */
public interface EventConsumer {
  /** Is called once, before anything is published. */
  default void attachTo(EventRing ring) {}

  default void onEvent(long timeNs, String source, Event event) {}

  default void onPacket(WirePacket packet) throws IOException {}
}
