package dev.weft.session.analysis.whatif;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The host ports that are cabled to one switch, with the rates of their links.
 *
 * @param index its place among the groups of the whole subnet
 */
record HostGroup(int index, int sw, List<Member> members) {
  record Member(int lid, double gbps) {
    /** The {@link SlowestLinks#time} on its own link, if so many routes share that. */
    int time(int routes) {
      return SlowestLinks.time(routes, gbps);
    }
  }

  /** The ports of a group that have one rate. Their routes to any LID take the same time. */
  record Senders(int group, int sw, int count, int time) {}

  List<Senders> senders(int routesPerHost) {
    Map<Integer, Integer> byTime = new TreeMap<>();
    members.forEach(port -> byTime.merge(port.time(routesPerHost), 1, Integer::sum));
    return byTime.entrySet().stream()
        .map(ports -> new Senders(index, sw, ports.getValue(), ports.getKey()))
        .toList();
  }

  int size() {
    return members.size();
  }

  HostGroup without(BitSet lids) {
    for (Member member : members) {
      if (lids.get(member.lid)) {
        return new HostGroup(
            index, sw, members.stream().filter(port -> !lids.get(port.lid)).toList());
      }
    }
    return this;
  }
}
