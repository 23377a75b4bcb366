package dev.weft.management.qos;

import dev.weft.management.discovery.SubnetPort;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;

/** The rules by which an SA gives each path its terms. The first that matches decides. */
public record QosPolicy(List<Rule> rules, Level byDefault) {
  /**
   * The terms of a path. The MTU, the rate and the lifetime are the SA's codes.
   *
   * @param partitions if there are any, the path must be in one of them
   */
  public record Level(
      int serviceLevel,
      OptionalInt mtuLimit,
      OptionalInt rateLimit,
      OptionalInt lifetime,
      Ranges partitions) {}

  /** It matches if each of its parts that is not empty does. */
  public record Rule(
      List<PortGroup> sources,
      List<PortGroup> destinations,
      Ranges serviceIds,
      Ranges qosClasses,
      Ranges partitions,
      Level level) {}

  /** What a query for paths names, beside their ends. */
  public record Request(OptionalLong serviceId, OptionalLong qosClass, OptionalLong partition) {
    public static final Request NONE =
        new Request(OptionalLong.empty(), OptionalLong.empty(), OptionalLong.empty());
  }

  /** {@code keysOf} gives a port's P_Keys, and {@code self} is the manager's port. */
  public Level levelOf(
      Request request,
      SubnetPort from,
      SubnetPort to,
      Function<SubnetPort, List<Integer>> keysOf,
      SubnetPort self) {
    for (Rule rule : rules) {
      if (rule.serviceIds.admits(request.serviceId)
          && rule.qosClasses.admits(request.qosClass)
          && rule.partitions.admits(request.partition)
          && admits(rule.sources, from, keysOf.apply(from), self)
          && admits(rule.destinations, to, keysOf.apply(to), self)) {
        return rule.level;
      }
    }
    return byDefault;
  }

  private static boolean admits(
      List<PortGroup> groups, SubnetPort port, List<Integer> keys, SubnetPort self) {
    return groups.isEmpty() || groups.stream().anyMatch(group -> group.contains(port, keys, self));
  }
}
