package dev.weft.simulator.workload.traffic;

import dev.weft.management.event.Event;
import dev.weft.management.event.NodeNaming;
import dev.weft.topology.text.Units;
import dev.weft.topology.text.Words;
import java.util.List;

/** What synthetic traffic adds to the timeline. A {@code step} is the name of a traffic step. */
public interface TrafficEvent extends Event {
  String SOURCE = "traffic";

  record FlowsStalled(String step, long flows) implements TrafficEvent {
    @Override
    public String describe(NodeNaming names) {
      return "%s: %s stalled; sending again from the last acknowledgement"
          .formatted(step, Words.count(flows, "flow"));
    }
  }

  record FlowsResumed(String step, long flows, long longestGapNs) implements TrafficEvent {
    @Override
    public String describe(NodeNaming names) {
      return "%s: %s resumed after a gap of %s%s"
          .formatted(
              step,
              Words.count(flows, "flow"),
              flows == 1 ? "" : "up to ",
              Units.time(longestGapNs));
    }
  }

  record FlowsFailed(String step, long flows, String firstCause) implements TrafficEvent {
    @Override
    public String describe(NodeNaming names) {
      return "%s: %s failed%s%s"
          .formatted(
              step, Words.count(flows, "flow"), flows == 1 ? ": " : ", such as ", firstCause);
    }
  }

  record DatagramsLost(String step, long lostBytes, long sentBytes) implements TrafficEvent {
    @Override
    public String describe(NodeNaming names) {
      return step + ": " + loss(lostBytes, sentBytes);
    }
  }

  record TrafficEnded(FlowFigures figures) implements TrafficEvent {
    @Override
    public String describe(NodeNaming names) {
      return "%s: %s of %s completed; %s in %s%s"
          .formatted(
              figures.name(),
              Words.number(figures.completed()),
              Words.count(figures.flows(), "flow"),
              Units.bytes(figures.bytes()),
              Units.time(figures.durationNs()),
              figures.loweredMtu().isEmpty()
                  ? ""
                  : "; a link lowered the MTU to " + figures.loweredMtu().getAsInt());
    }
  }

  record CreditDeadlock(List<String> cycle) implements TrafficEvent {
    @Override
    public String describe(NodeNaming names) {
      return "credit deadlock: " + String.join(" -> ", cycle) + " -> " + cycle.get(0);
    }
  }

  static String loss(long lostBytes, long sentBytes) {
    return Units.bytes(lostBytes) + " of the " + Units.bytes(sentBytes) + " sent did not arrive";
  }
}
