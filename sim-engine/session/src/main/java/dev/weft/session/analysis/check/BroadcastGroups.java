package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.RateCodes;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.takeover.SaState;
import dev.weft.topology.Mtu;
import dev.weft.topology.Rate;
import dev.weft.topology.Speed;
import dev.weft.topology.Width;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A host's link has less than the rate or the MTU of its partition's broadcast group, so the SA
 * refuses its join.
 */
final class BroadcastGroups implements FindingRule {
  private static final Rate USUAL_RATE = new Rate(Width.X4, Speed.SDR);

  @Override
  public void run(CheckContext check) {
    if (check.inspection.groups.isEmpty()) {
      if (check.inspection.areGroupsUnread
          && !check.hasFound(
              FindingKind.UNREACHABLE_MASTER, FindingKind.UNREACHABLE, FindingKind.DUPLICATE_LID)) {
        check.unchecked.add("the broadcast groups, since the SA did not give them");
      }
      return;
    }
    SaState sa = check.inspection.groups.get();
    for (int partition : sa.partitions()) {
      sa.broadcastGroup(partition).ifPresent(group -> judge(check, partition, group));
    }
  }

  /** The end of a slow link's cause, if the link keeps a host out of a group. */
  static String costOf(CheckContext check, SubnetPort link) {
    SaState sa = check.inspection.groups.orElse(null);
    boolean isShutOut =
        sa != null
            && sa.partitions().stream()
                .anyMatch(
                    partition ->
                        sa.broadcastGroup(partition)
                            .filter(
                                group ->
                                    PortFacts.ends(link).stream()
                                        .anyMatch(
                                            port ->
                                                isMember(check, port, partition)
                                                    && isTooSlow(check, port, group)))
                            .isPresent());
    return isShutOut ? "; the host cannot join its broadcast group" : "";
  }

  private static void judge(CheckContext check, int partition, Struct group) {
    List<SubnetPort> members =
        check.subnet.endPorts().stream().filter(port -> isMember(check, port, partition)).toList();
    List<SubnetPort> slow =
        members.stream()
            .filter(port -> isTooSlow(check, port, group) && !isCurable(check, port, group))
            .toList();
    List<SubnetPort> small =
        members.stream().filter(port -> mtuCode(port) < McMemberRecord.MTU.get(group)).toList();
    String of = "the broadcast group of partition 0x%04x".formatted(partition);
    if (!slow.isEmpty()) {
      Rate slowest =
          slow.stream()
              .map(port -> port.rate().orElseThrow())
              .min(Comparator.comparingDouble(RateCodes::nominalGbps))
              .orElseThrow();
      Rate needed = Rate.ofCode(McMemberRecord.RATE.get(group)).orElseThrow();
      check.error(
          FindingKind.TOO_SLOW_FOR_BROADCAST,
          slow,
          "%s cannot join %s: it needs %s, and the slowest link has %s"
              .formatted(who(check, slow, members), of, needed, slowest));
    }
    if (!small.isEmpty()) {
      int least = small.stream().mapToInt(BroadcastGroups::mtuCode).min().orElseThrow();
      check.error(
          FindingKind.TOO_SLOW_FOR_BROADCAST,
          small,
          "%s cannot join %s: it needs an MTU of %d, and the smallest is %d"
              .formatted(
                  who(check, small, members),
                  of,
                  bytes(McMemberRecord.MTU.get(group)),
                  bytes(least)));
    }
  }

  private static String who(CheckContext check, List<SubnetPort> ports, List<SubnetPort> members) {
    return check.names(ports)
        + (ports.size() > 1 && ports.size() == members.size() ? ", which are all its hosts," : "");
  }

  private static boolean isMember(CheckContext check, SubnetPort port, int partition) {
    return PortFacts.isHost(port.node())
        && PortFacts.isActive(port)
        && IntStream.of(check.inspection.keys.getOrDefault(port, new int[0]))
            .anyMatch(key -> PartitionKeys.partition(key) == partition);
  }

  private static boolean isTooSlow(CheckContext check, SubnetPort port, Struct group) {
    // A simulation may use slow links to save time, and has the default group whether it wants it
    // or not.
    boolean matters = check.site.mayUseIpoib() || !suffices(USUAL_RATE, group);
    return matters && check.site.rate(port).filter(rate -> !suffices(rate, group)).isPresent();
  }

  /** Whether the link has been reported as slow, and would do once it is repaired. */
  private static boolean isCurable(CheckContext check, SubnetPort port, Struct group) {
    return check.blames(port, FindingKind.SLOW_LINK)
        && port.bestRateWith(port.farEnd()).filter(best -> suffices(best, group)).isPresent();
  }

  private static boolean suffices(Rate rate, Struct group) {
    return RateCodes.nominalGbps(rate) >= RateCodes.gbps(McMemberRecord.RATE.get(group)).orElse(0);
  }

  private static int mtuCode(SubnetPort port) {
    return Math.min(port.info().get(PortInfo.MTU_CAP), port.info().get(PortInfo.NEIGHBOR_MTU));
  }

  private static int bytes(int mtuCode) {
    return PortInfo.mtuOf(mtuCode).map(Mtu::bytes).orElse(0);
  }
}
