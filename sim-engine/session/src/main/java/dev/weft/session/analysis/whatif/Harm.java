package dev.weft.session.analysis.whatif;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a failure takes from the hosts. Groups of hosts go by the number of their switch.
 *
 * @param lost the share of the rate of all-to-all traffic that is gone, from 0 to 1
 * @param lostByGroup the same for each group's traffic with the survivors, unless nobody is slowed
 * @param cut between the groups that are hit hardest, if their links can carry less than before
 */
public record Harm(double lost, Map<Integer, Double> lostByGroup, Optional<Cut> cut) {
  static final Harm NONE = new Harm(0, Map.of(), Optional.empty());

  /** What the links can carry one way between two sets of groups, under any routing. */
  public record Cut(List<Integer> one, List<Integer> other, double beforeGbps, double afterGbps) {}
}
