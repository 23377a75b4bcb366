package dev.weft.simulator.workload.graph;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.stream.IntStream;

/** The collectives in which ranks pass whole pieces to each other, step by step. */
final class StepSchedules {
  private StepSchedules() {}

  /**
   * Each channel's share is cut into a piece for each rank. At each step, every piece moves on by
   * one rank.
   */
  static Work circulate(RankGroup group, int rank, long bytes, int steps, int tag) {
    RankGroup.Seat seat = group.seatOf(rank);
    return Work.together(
        group.channels(),
        number -> {
          RankGroup.Channel ring = group.channel(number, false);
          long share = Shares.of(bytes, group.channels(), number);
          int place = ring.placeOf(seat);
          int next = ring.next(seat);
          Work receive = Work.receive(ring.previous(seat), tag + number);
          return Work.inTurn(
              steps,
              step ->
                  Work.together(
                      Work.send(
                          next,
                          tag + number,
                          Shares.of(
                              share, group.size(), Math.floorMod(place - step, group.size()))),
                      receive));
        });
  }

  /** The same for all ranks at once. */
  static List<Pipeline> rings(RankGroup group, long bytes, int steps) {
    return IntStream.range(0, group.channels())
        .mapToObj(
            number -> {
              RankGroup.Channel ring = group.channel(number, false);
              long share = Shares.of(bytes, group.channels(), number);
              int[] senders = new int[group.size()];
              int[] receivers = new int[group.size()];
              for (int rank : group.ranks()) {
                RankGroup.Seat seat = group.seatOf(rank);
                senders[ring.placeOf(seat)] = rank;
                receivers[ring.placeOf(seat)] = ring.next(seat);
              }
              return new Pipeline(
                  IntList.of(senders),
                  IntList.of(receivers),
                  steps,
                  (place, step) -> -Shares.before(share, group.size(), place - step + 1));
            })
        .toList();
  }

  static Outline outlineOfRings(RankGroup group, long bytes, int steps) {
    return new Outline(
        bytes / group.channels() / group.size(),
        steps,
        group.hosts() == 1 ? 0 : (long) group.channels() * group.hosts(),
        0);
  }

  /**
   * A rank sends a piece to the next, to the next but one, and so on, with {@code window} under way
   * at once. Each piece waits until its receiver has come to that turn, or senders would pile up at
   * a late one and hold each other up.
   */
  static Work exchange(RankGroup group, int rank, long bytes, int window, int tag) {
    int place = group.placeOf(rank);
    int readyTag = tag + 1;
    return Work.together(
        window,
        lane ->
            Work.inTurn(
                (group.size() - 1 - lane + window - 1) / window,
                turn -> {
                  int distance = 1 + lane + turn * window;
                  int from = group.atPlace(place - distance);
                  return Work.together(
                      Work.signal(from, readyTag),
                      Work.inTurn(
                          Work.receive(group.atPlace(place + distance), readyTag),
                          sendPiece(group, place + distance, bytes, tag)),
                      Work.receive(from, tag));
                }));
  }

  /** The same with one piece at a time, and without regard for the receivers. */
  static Work scatterInTurn(RankGroup group, int rank, long bytes) {
    int place = group.placeOf(rank);
    int peers = group.size() - 1;
    return Work.together(
        Work.inTurn(peers, turn -> sendPiece(group, place + 1 + turn, bytes, 0)),
        Work.inTurn(peers, turn -> Work.receive(group.atPlace(place - 1 - turn), 0)));
  }

  /** Each rank sends it all to the next. */
  static Work shift(RankGroup group, int rank, long bytes, int tag) {
    int place = group.placeOf(rank);
    return Work.together(
        Work.send(group.atPlace(place + 1), tag, bytes),
        Work.receive(group.atPlace(place - 1), tag));
  }

  private static Work sendPiece(RankGroup group, int toPlace, long bytes, int tag) {
    return Work.send(
        group.atPlace(toPlace), tag, Shares.of(bytes, group.size(), toPlace % group.size()));
  }
}
