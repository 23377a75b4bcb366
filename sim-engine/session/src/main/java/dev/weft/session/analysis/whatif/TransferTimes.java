package dev.weft.session.analysis.whatif;

/**
 * How long data takes between groups while every host port sends to every other. The routes on a
 * link share its rate equally, and a route is as slow as its smallest share. Times are in seconds
 * for a gigabit, summed over the routes from one group to another.
 */
interface TransferTimes {
  /** Takes the times from one group after another. */
  interface Rows {
    /**
     * Takes those from the group that has this index.
     *
     * @param times by the index of the receiving group. That to the group itself means nothing, and
     *     the array may be used again after the call.
     */
    void accept(int from, double[] times);
  }

  void endToEnd(Rows rows);

  /** The same if the hosts' own links were no limit. */
  void betweenSwitches(Rows rows);
}
