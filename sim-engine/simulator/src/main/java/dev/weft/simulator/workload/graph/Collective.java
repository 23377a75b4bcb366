package dev.weft.simulator.workload.graph;

import java.util.List;
import java.util.Locale;

/**
 * The collectives. Sizes and bus bandwidths are as nccl-tests defines them: a size is that of one
 * rank's whole buffer.
 */
public enum Collective {
  ALLREDUCE,
  ALLGATHER,
  REDUCE_SCATTER,
  ALL_TO_ALL,
  BROADCAST,
  SEND_RECEIVE;

  /** One collective uses the tags from its own up to this many more. */
  public static final int TAGS = 2 * TreeSchedules.STREAMS * RankGroup.MOST_CHANNELS;

  /** So many pieces of an all-to-all are under way at once, which hides their latency. */
  private static final int WINDOW = 4;

  public List<Algorithm> algorithms() {
    return switch (this) {
      case ALLREDUCE, BROADCAST -> List.of(Algorithm.RING, Algorithm.TREE);
      case ALLGATHER, REDUCE_SCATTER -> List.of(Algorithm.RING);
      case ALL_TO_ALL, SEND_RECEIVE -> List.of(Algorithm.DIRECT);
    };
  }

  /** One rank's part. */
  public Work work(Algorithm algorithm, RankGroup group, int rank, long bytes, int tag) {
    int others = group.size() - 1;
    boolean isTree = algorithm == Algorithm.TREE;
    return others == 0
        ? Work.NOTHING
        : switch (this) {
          case ALLREDUCE ->
              isTree
                  ? TreeSchedules.allreduce(group, rank, bytes, tag)
                  : StepSchedules.circulate(group, rank, bytes, 2 * others, tag);
          case ALLGATHER, REDUCE_SCATTER ->
              StepSchedules.circulate(group, rank, bytes, others, tag);
          case ALL_TO_ALL -> StepSchedules.exchange(group, rank, bytes, WINDOW, tag);
          case BROADCAST ->
              isTree
                  ? TreeSchedules.broadcast(group, rank, bytes, tag)
                  : TreeSchedules.broadcastByRing(group, rank, bytes, tag);
          case SEND_RECEIVE -> StepSchedules.shift(group, rank, bytes, tag);
        };
  }

  /** The work of all ranks in figures. */
  public Outline outline(Algorithm algorithm, RankGroup group, long bytes) {
    int others = group.size() - 1;
    boolean isTree = algorithm == Algorithm.TREE;
    return switch (this) {
      case ALLREDUCE ->
          isTree
              ? TreeSchedules.outline(group, bytes, 2)
              : StepSchedules.outlineOfRings(group, bytes, 2 * others);
      case ALLGATHER, REDUCE_SCATTER -> StepSchedules.outlineOfRings(group, bytes, others);
      // A broadcast's ring takes too long to fill to count as a pipeline.
      case BROADCAST -> TreeSchedules.outline(group, bytes, isTree ? 1 : 0);
      case ALL_TO_ALL -> new Outline(bytes / group.size(), others, 0, 0);
      case SEND_RECEIVE -> new Outline(bytes, 1, 0, 0);
    };
  }

  /** The work of all ranks as pipelines, if its outline has any. */
  public List<Pipeline> pipelines(Algorithm algorithm, RankGroup group, long bytes) {
    return algorithm == Algorithm.TREE
        ? TreeSchedules.trees(group, bytes, this == ALLREDUCE)
        : StepSchedules.rings(group, bytes, timesSent(group.size()));
  }

  /** An all-to-all in which each rank sends one piece at a time. */
  public static Work allToAllInTurn(RankGroup group, int rank, long bytes) {
    return StepSchedules.scatterInTurn(group, rank, bytes);
  }

  /** How many times its size all the ranks of a group send together. */
  public int timesSent(int ranks) {
    return switch (this) {
      case ALLREDUCE -> 2 * (ranks - 1);
      case ALLGATHER, REDUCE_SCATTER, ALL_TO_ALL, BROADCAST -> ranks - 1;
      case SEND_RECEIVE -> ranks;
    };
  }

  /** The bus bandwidth over the algorithm's. */
  public double busFactor(int ranks) {
    return this == BROADCAST ? 1 : (double) timesSent(ranks) / ranks;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
