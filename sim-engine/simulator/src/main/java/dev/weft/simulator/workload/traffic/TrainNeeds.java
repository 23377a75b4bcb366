package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.fabric.TrainPlanner.Need;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.verbs.QpAttributes;
import java.util.Optional;

/**
 * How long the trains of a workload may be in fast mode. Each figure trades speed for accuracy,
 * which {@code bench/fast-error} measures.
 */
public final class TrainNeeds {
  /** A flow's first and last trains fill and drain buffers, and must be a small part of it. */
  private static final int TRAINS_PER_FLOW = 128;

  /** The same for each of many messages that wait for each other. */
  private static final int TRAINS_PER_MESSAGE = 48;

  /** Several trains of this length fit a real buffer, so a message needs fewer of them. */
  private static final int SHORT_TRAIN_BYTES = 32 << 10;

  private static final int TRAINS_PER_SHORT_MESSAGE = 8;

  /** Senders that take turns without waiting for each other drift, and collide by small lags. */
  private static final int TRAINS_PER_DRIFTING_FLOW = 256;

  /** A sender that waits for a completion must not keep all its trains in buffers. */
  private static final int TRAINS_PER_BACKLOG = 64;

  /** Among many flows, one waits for so many trains of others, which must be no timeout. */
  private static final int TRAINS_PER_TIMEOUT = 4096;

  /**
   * It waits for no more than so many trains of each. A far sender of an incast does, since every
   * switch on its way gives each nearer input a whole turn.
   */
  private static final int TRAINS_PER_RIVAL = 64;

  /** A message's last train is short, and yet takes a whole turn from a flow with other sizes. */
  private static final int TRAINS_PER_UNLIKE_MESSAGE = 32;

  private TrainNeeds() {}

  /** For a sender of so many bytes in all, whose messages wait for each other. */
  public static Need ofMessages(
      long messageBytes, long allBytes, QpAttributes.RetryPolicy retries) {
    return Need.of(
        Math.min(
            Math.max(
                messageBytes / TRAINS_PER_MESSAGE,
                Math.min(messageBytes / TRAINS_PER_SHORT_MESSAGE, SHORT_TRAIN_BYTES)),
            allBytes / TRAINS_PER_FLOW),
        retries.timeoutPs() / TRAINS_PER_TIMEOUT);
  }

  /** What a stream needs beyond {@link #of}, where it meets messages of another size. */
  static Need ofUnlikeMessages(Workload workload) {
    TrafficPattern pattern = workload.pattern();
    if (workload.repetition().messages() == 1) {
      return Need.NONE;
    }
    Need need =
        Need.of(pattern.grain.smallestFlowBytes() / TRAINS_PER_UNLIKE_MESSAGE, Long.MAX_VALUE);
    return pattern.hasOneSize() ? need.forLater() : need;
  }

  /**
   * What an incast needs for the sake of other flows. On adaptive routes it fills every path, and
   * their acknowledgements then wait behind whole trains at each hop.
   */
  static Need ofVictims(Workload workload, boolean isAdaptive) {
    TrafficPattern pattern = workload.pattern();
    if (!isAdaptive || pattern.grain.fanIn() == 1) {
      return Need.NONE;
    }
    boolean hasOwnVictims =
        pattern.grain.flowsInTurn() == 1 && pattern.grain.fanIn() < pattern.flows();
    return hasOwnVictims ? Need.PACKETS : Need.PACKETS.forLater();
  }

  /** Empty if its pattern states its needs as it goes. */
  static Optional<Need> of(Workload workload) {
    TrafficPattern.Grain grain = workload.pattern().grain;
    Repetition repetition = workload.repetition();
    if (grain.equals(TrafficPattern.Grain.UNKNOWN)) {
      return Optional.empty();
    }
    if (repetition.isPingPong()) {
      return Optional.of(Need.PACKETS);
    }
    long bytes = grain.smallestFlowBytes();
    if (grain.flowsInTurn() > 1) {
      Need need = ofMessages(bytes, bytes * grain.flowsInTurn(), workload.retryPolicy());
      return Optional.of(
          grain.fanIn() == 1 ? need : Need.of(bytes / TRAINS_PER_DRIFTING_FLOW, need.longestPs()));
    }
    double allBytes = (double) bytes * (double) repetition.messages();
    double backlogBytes =
        (double) bytes * (double) MessageStream.depth(repetition, Math.max(1, bytes));
    long trainsPerTimeout =
        Math.max(
            (long) TRAINS_PER_RIVAL * grain.fanIn(),
            Math.min(TRAINS_PER_TIMEOUT, TRAINS_PER_RIVAL * (workload.pattern().flows() + 1)));
    double durationPs = (double) repetition.durationNs() * Picos.NANOSECOND;
    return Optional.of(
        Need.of(
            (long)
                Math.min(
                    (double) bytes,
                    Math.min(allBytes / TRAINS_PER_FLOW, backlogBytes / TRAINS_PER_BACKLOG)),
            Math.min(
                workload.retryPolicy().timeoutPs() / trainsPerTimeout,
                (long) (durationPs / TRAINS_PER_FLOW))));
  }
}
