package dev.weft.simulator.workload.job;

import dev.weft.simulator.fabric.TrainPlanner;
import dev.weft.simulator.fabric.TrainPlanner.Need;
import dev.weft.simulator.fabric.link.TrainLimits;
import dev.weft.simulator.verbs.QpAttributes;
import dev.weft.simulator.workload.graph.Outline;
import dev.weft.simulator.workload.traffic.TrainNeeds;
import java.util.Optional;

/**
 * How fast mode runs one phase: piece by piece in trains, or in slices of many pieces.
 *
 * @param ofSlices empty if the phase has no pipelines that run for long enough
 */
record FastPlan(TrainPlanner planner, Need ofPieces, Optional<Slicing> ofSlices) {
  /** {@code transfers} are those between hosts, if it were not sliced. */
  record Slicing(Need need, long pieceBytes, int repeats, long transfers, int trainsPerSlice) {
    int repeatsIn(int trainLength) {
      long bytes = (long) trainLength * TrainLimits.PACKET_BYTES * trainsPerSlice;
      return trainLength == 1
          ? 0
          : (int) Math.min(MOST_REPEATS, bytes / Math.max(TrainLimits.PACKET_BYTES, pieceBytes));
    }
  }

  private record Resolution(int slices, int trainsPerSlice) {}

  private static final Resolution USUAL = new Resolution(4, 8);

  /** For more than so many edges, which take a few seconds. */
  private static final Resolution COARSE = new Resolution(3, 6);

  private static final int MANY_EDGES = 1 << 15;

  /**
   * Slices share links with other work less truly than pieces, so there they are the last resort.
   */
  private static final int MANY_TRANSFERS = 1 << 21;

  /** An edge seldom takes longer than so many times its bytes' time on the wire. */
  private static final int SLOWDOWN = 32;

  /** Shorter slices would save too little to be worth their error. */
  private static final int FEWEST_REPEATS = 4;

  /** A packet counts a burst's messages in 16 bits, and a slice may be half as long again. */
  private static final int MOST_REPEATS = 1 << 15;

  /** The time that a pipeline takes to fill is only reckoned, so it must be a small part. */
  private static final int REPEATS_PER_DEPTH = 6;

  /** Few edges meet on a link, so a burst waits for far fewer trains than a flow of an incast. */
  private static final int TRAINS_PER_TIMEOUT = 128;

  static FastPlan withoutFabric(TrainPlanner planner) {
    return new FastPlan(planner, Need.NONE, Optional.empty());
  }

  /** For messages of any pattern, of which a rank sends so many bytes in all. */
  static FastPlan ofMessages(
      long smallestBytes, long allBytes, QpAttributes.RetryPolicy retries, TrainPlanner planner) {
    return new FastPlan(
        planner, TrainNeeds.ofMessages(smallestBytes, allBytes, retries), Optional.empty());
  }

  /** For a collective that runs in so many groups at once. */
  static FastPlan of(
      Outline outline, int groups, QpAttributes.RetryPolicy retries, TrainPlanner planner) {
    long allBytes = outline.pieceBytes() * outline.repeats();
    Resolution resolution = outline.edges() * groups > MANY_EDGES ? COARSE : USUAL;
    Need need =
        Need.of(
            allBytes / resolution.slices / resolution.trainsPerSlice,
            retries.timeoutPs() / TRAINS_PER_TIMEOUT);
    return new FastPlan(
        planner,
        TrainNeeds.ofMessages(outline.pieceBytes(), allBytes, retries),
        outline.edges() > 0 && outline.repeats() >= REPEATS_PER_DEPTH * outline.depth()
            ? Optional.of(
                new Slicing(
                    need,
                    outline.pieceBytes(),
                    outline.repeats(),
                    outline.edges() * groups * outline.repeats(),
                    resolution.trainsPerSlice))
            : Optional.empty());
  }

  /** Whether slices are worth while, beside all else that runs now. */
  boolean slices() {
    return ofSlices
        .filter(
            each ->
                each.transfers > MANY_TRANSFERS
                    || planner.isAloneFor(SLOWDOWN * each.pieceBytes * each.repeats))
        .filter(each -> each.repeatsIn(planner.lengthWith(each.need)) >= FEWEST_REPEATS)
        .isPresent();
  }

  Need need(boolean isSliced) {
    return isSliced ? ofSlices.orElseThrow().need : ofPieces;
  }

  /** As things stand. A slice is shorter while other work needs short trains. */
  int repeatsPerSlice() {
    return Math.max(1, ofSlices.orElseThrow().repeatsIn(planner.length()));
  }
}
