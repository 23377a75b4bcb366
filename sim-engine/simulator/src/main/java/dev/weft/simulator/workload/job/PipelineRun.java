package dev.weft.simulator.workload.job;

import dev.weft.simulator.workload.graph.Pipeline;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/**
 * Runs a pipeline in a few slices, each of which stands for many repeats. An edge sends the pieces
 * of a slice as one burst, after all their pauses. So it loads its links as they would, only in a
 * slower rhythm. The next slice waits for the slowest edge, as a pipeline does in the long run.
 */
final class PipelineRun {
  private final Pipeline pipeline;
  private final HostTransport transport;
  private final IntSupplier repeatsPerSlice;
  private final Runnable done;
  private final int[] withinHosts;
  private final int[] betweenHosts;

  /** For each edge between hosts. */
  private final long[] pausesPs;

  private int repeatsBegun;
  private int firstRepeats;
  private int underWay;

  /** {@code repeatsPerSlice} is asked anew for each slice. */
  PipelineRun(
      Pipeline pipeline,
      Seats seats,
      HostTransport transport,
      IntSupplier repeatsPerSlice,
      Runnable done) {
    this.pipeline = pipeline;
    this.transport = transport;
    this.repeatsPerSlice = repeatsPerSlice;
    this.done = done;
    IntPredicate isWithinHost =
        edge -> seats.shareHost(pipeline.sender(edge), pipeline.receiver(edge));
    withinHosts = IntStream.range(0, pipeline.edges()).filter(isWithinHost).toArray();
    betweenHosts = IntStream.range(0, pipeline.edges()).filter(isWithinHost.negate()).toArray();
    pausesPs =
        IntStream.of(betweenHosts)
            .mapToLong(edge -> transport.pausePs(pipeline.sender(edge), pipeline.receiver(edge)))
            .toArray();
  }

  void startSlice() {
    int from = repeatsBegun;
    int left = pipeline.repeats() - from;
    int slicesLeft = Math.max(1, Math.round((float) left / repeatsPerSlice.getAsInt()));
    int count = (left + slicesLeft - 1) / slicesLeft;
    repeatsBegun += count;
    firstRepeats = from == 0 ? count : firstRepeats;
    underWay = betweenHosts.length + 1;
    double pauses = pausesBefore(from, count);
    for (int i = 0; i < betweenHosts.length; i++) {
      int edge = betweenHosts[i];
      transport.transferBurst(
          pipeline.sender(edge),
          pipeline.receiver(edge),
          pipeline.bytes(edge, from, repeatsBegun),
          count,
          Math.round(pauses * (double) pausesPs[i]),
          this::endOne);
    }
    long longestPs = 0;
    for (int edge : withinHosts) {
      longestPs =
          Math.max(
              longestPs,
              transport.transferBurstWithinHost(
                  pipeline.sender(edge), pipeline.bytes(edge, from, repeatsBegun), count));
    }
    transport.later(pipeline.sender(0), longestPs, this::endOne);
  }

  /**
   * Those between the pieces of a slice. Before the first slice a long pause would leave every link
   * idle, so the later slices share its pauses.
   */
  private double pausesBefore(int from, int count) {
    if (from == 0) {
      return count == pipeline.repeats() ? count - 1 : 0;
    }
    return count - 1 + (firstRepeats - 1.0) * count / (pipeline.repeats() - firstRepeats);
  }

  private void endOne() {
    if (--underWay == 0) {
      if (repeatsBegun == pipeline.repeats()) {
        done.run();
      } else {
        startSlice();
      }
    }
  }
}
