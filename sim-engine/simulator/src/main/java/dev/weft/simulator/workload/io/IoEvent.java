package dev.weft.simulator.workload.io;

import dev.weft.management.event.Event;
import dev.weft.management.event.NodeNaming;
import dev.weft.topology.text.Words;

/** What I/O loads add to the timeline. */
public interface IoEvent extends Event {
  String SOURCE = "io";

  record IoLimited(String load, IoLimit limit) implements IoEvent {
    @Override
    public String describe(NodeNaming names) {
      return load + ": " + limit.text();
    }
  }

  /** A failed I/O or a corrupt read. Only the first few of a load are emitted. */
  record IoProblem(String load, String problem) implements IoEvent {
    @Override
    public String describe(NodeNaming names) {
      return load + ": " + problem;
    }
  }

  record IoEnded(String load, long ios, long failed) implements IoEvent {
    @Override
    public String describe(NodeNaming names) {
      return "%s ends: %s, %s failed"
          .formatted(load, Words.count(ios, "I/O"), failed == 0 ? "none" : failed);
    }
  }
}
