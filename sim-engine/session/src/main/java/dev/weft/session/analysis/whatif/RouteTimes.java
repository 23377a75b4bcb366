package dev.weft.session.analysis.whatif;

/** How long a gigabit takes between switches on the routes to a batch of LIDs. */
interface RouteTimes {
  /**
   * Takes up at most {@link SlowestLinks#BATCH} LIDs, and the routes to them from some switches.
   */
  void follow(int[] sources, int[] lids);

  /**
   * From one of the sources to the LID at a place in the last batch, as a {@link
   * SlowestLinks#time}.
   */
  int from(int sw, int place);
}
