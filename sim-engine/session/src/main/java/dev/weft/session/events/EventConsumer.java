package dev.weft.session.events;

import dev.weft.management.event.Event;
import dev.weft.simulator.fabric.link.WirePacket;
import java.io.IOException;

/** Reads an {@link EventRing} on a thread of its own, and takes what it has a use for. */
public interface EventConsumer {
  /** Is called once, before anything is published. */
  default void attachTo(EventRing ring) {}

  default void onEvent(long timeNs, String source, Event event) {}

  default void onProgress(String stage, int done, int total) {}

  default void onPacket(WirePacket packet) throws IOException {}
}
