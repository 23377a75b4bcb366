package dev.weft.session.analysis.whatif;

import java.util.List;
import java.util.Set;

/**
 * The host ports that are cabled to one switch, with the rates of their links.
 *
 * @param index its place among the groups of the whole subnet
 */
record HostGroup(int index, int sw, List<Member> members) {
  record Member(int lid, double gbps) {}

  int size() {
    return members.size();
  }

  HostGroup without(Set<Integer> lids) {
    return new HostGroup(
        index, sw, members.stream().filter(port -> !lids.contains(port.lid)).toList());
  }
}
