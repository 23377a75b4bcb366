package dev.weft.management.event;

/** Takes the events and the progress of a fabric, from any thread. */
public interface EventSink extends Progress {
  /** {@code source} is the name of a port, or of a part of weft such as {@code scenario}. */
  void emit(long timeNs, String source, Event event);
}
