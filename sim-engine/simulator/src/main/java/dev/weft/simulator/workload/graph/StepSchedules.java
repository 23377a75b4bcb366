package dev.weft.simulator.workload.graph;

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

  /**
   * A rank sends a piece to the next, to the next but one, and so on, with {@code window} under way
   * at once.
   */
  static Work exchange(RankGroup group, int rank, long bytes, int window, int tag) {
    int place = group.placeOf(rank);
    int peers = group.size() - 1;
    Work sends =
        Work.together(
            window,
            lane ->
                Work.inTurn(
                    (peers - lane + window - 1) / window,
                    turn -> {
                      int distance = 1 + lane + turn * window;
                      return Work.send(
                          group.atPlace(place + distance),
                          tag,
                          Shares.of(bytes, group.size(), (place + distance) % group.size()));
                    }));
    return Work.together(
        sends, Work.inTurn(peers, turn -> Work.receive(group.atPlace(place - 1 - turn), tag)));
  }

  /** Each rank sends it all to the next. */
  static Work shift(RankGroup group, int rank, long bytes, int tag) {
    int place = group.placeOf(rank);
    return Work.together(
        Work.send(group.atPlace(place + 1), tag, bytes),
        Work.receive(group.atPlace(place - 1), tag));
  }
}
