package dev.weft.simulator.workload.graph;

import java.util.function.IntFunction;

/**
 * One rank's part of a graph. The parts of {@link #inTurn} and {@link #together} are made only when
 * they start, so a graph takes memory only for what is under way.
 */
public interface Work {
  Work NOTHING = (rank, done) -> done.run();

  /** Runs {@code done} at its end, which may be at once. */
  void start(Rank rank, Runnable done);

  static Work send(int to, int tag, long bytes) {
    return (rank, done) -> rank.send(to, tag, bytes, done);
  }

  /** Waits for the next transfer with that tag from that rank. It may have arrived already. */
  static Work receive(int from, int tag) {
    return (rank, done) -> rank.receive(from, tag, done);
  }

  /** Ends another rank's {@link #receive} at once, without a transfer. */
  static Work signal(int to, int tag) {
    return (rank, done) -> {
      rank.signal(to, tag);
      done.run();
    };
  }

  static Work compute(long durationPs) {
    return (rank, done) -> rank.compute(durationPs, done);
  }

  static Work inTurn(Work... parts) {
    return inTurn(parts.length, index -> parts[index]);
  }

  static Work inTurn(int count, IntFunction<Work> part) {
    return (rank, done) -> new Turns(rank, count, part, done).run();
  }

  static Work together(Work... parts) {
    return together(parts.length, index -> parts[index]);
  }

  static Work together(int count, IntFunction<Work> part) {
    return count == 0
        ? NOTHING
        : (rank, done) -> {
          int[] left = {count};
          Runnable endOne =
              () -> {
                if (--left[0] == 0) {
                  done.run();
                }
              };
          for (int index = 0; index < count; index++) {
            part.apply(index).start(rank, endOne);
          }
        };
  }
}
