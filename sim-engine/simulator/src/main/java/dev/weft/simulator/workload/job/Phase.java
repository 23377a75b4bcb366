package dev.weft.simulator.workload.job;

import dev.weft.simulator.workload.graph.Algorithm;
import dev.weft.simulator.workload.graph.Collective;
import dev.weft.simulator.workload.graph.Transport;
import dev.weft.simulator.workload.graph.Work;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * One part of an iteration. A rank begins it when it has ended the part before, whatever the others
 * do.
 */
public sealed interface Phase {
  /** Whether it begins together with the phase before it. */
  boolean overlaps();

  /** Some ranks compute for a time, and the others pass over it. */
  record Computation(long durationPs, IntPredicate ranks, boolean overlaps) implements Phase {}

  /**
   * A collective in each group of ranks. A group has {@code groupSize} ranks whose numbers are
   * {@code stride} apart, and the job's ranks must be a multiple of the two's product.
   *
   * @param algorithm if empty, whichever should be quickest
   */
  record Communication(
      Collective collective,
      Optional<Algorithm> algorithm,
      long bytes,
      int groupSize,
      int stride,
      boolean overlaps)
      implements Phase {}

  /**
   * Work that is spelt out for each rank, as in a GOAL file, and the bytes that all of it sends.
   */
  record Given(String title, Program program, long bytes, long smallestMessageBytes)
      implements Phase {
    /** Makes the work of one run, which every rank starts in each iteration. */
    public interface Program {
      Work on(Transport transport, Consumer<String> onFailure);
    }

    @Override
    public boolean overlaps() {
      return false;
    }
  }
}
