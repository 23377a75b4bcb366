package dev.weft.simulator.workload.graph;

/** Chooses between ring and tree, as a library does: by an estimate for an idle fabric. */
public record AlgorithmChoice(Hop network, Hop withinHost) {
  /** What one transfer costs. */
  public record Hop(double latencyPs, double psPerByte) {
    double timePs(double bytes) {
      return latencyPs + bytes * psPerByte;
    }
  }

  /** How long the first piece takes to get through a pipeline. */
  public double fillPs(Outline outline, RankGroup group) {
    double piece = (double) outline.pieceBytes();
    int chains = outline.depth() / Math.max(1, group.levels());
    return outline.depth() * network.timePs(piece)
        + chains * (group.ranksOn(0) - 1) * withinHost.timePs(piece);
  }

  public Algorithm quickest(Collective collective, RankGroup group, long bytes) {
    if (collective.algorithms().size() == 1) {
      return collective.algorithms().get(0);
    }
    Hop slowest = group.hosts() > 1 ? network : withinHost;
    double share = (double) bytes / group.channels();
    int chunks = Shares.chunks((long) share / TreeSchedules.STREAMS);
    double chunk = share / TreeSchedules.STREAMS / chunks;

    double chainPs = (group.ranksOn(0) - 1) * withinHost.timePs(chunk);
    double descentPs = group.levels() * network.timePs(chunk) + chainPs;
    boolean isTreeQuicker =
        collective == Collective.ALLREDUCE
            // For each chunk of its two streams, an adapter sends one up and one down.
            ? 2 * descentPs + (chunks - 1) * slowest.timePs(2 * TreeSchedules.STREAMS * chunk)
                < 2 * (group.size() - 1) * slowest.timePs(share / group.size())
            : descentPs + chunks * slowest.timePs(TreeSchedules.STREAMS * chunk)
                < (group.hosts() - 1) * network.timePs(chunk)
                    + group.hosts() * chainPs
                    + chunks
                        * Math.max(
                            slowest.timePs(chunk),
                            TreeSchedules.STREAMS * chunk * slowest.psPerByte);
    return isTreeQuicker ? Algorithm.TREE : Algorithm.RING;
  }
}
