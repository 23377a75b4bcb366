package dev.weft.session.analysis.check;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.perf.Counter;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A port has counted errors since its counters were last cleared. */
final class ErrorCounters implements FindingRule {
  private static final int DROPS = 100;

  /**
   * The least value that is reported. Any damage on the wire is; but links go down whenever a host
   * reboots, and some packets are dropped whenever routes change.
   */
  static final Map<Counter, Integer> THRESHOLDS =
      Map.ofEntries(
          Map.entry(Counter.SYMBOL_ERRORS, 1),
          Map.entry(Counter.LINK_RECOVERIES, 1),
          Map.entry(Counter.RECEIVE_ERRORS, 1),
          Map.entry(Counter.LINK_INTEGRITY_ERRORS, 1),
          Map.entry(Counter.BUFFER_OVERRUNS, 1),
          Map.entry(Counter.LINK_DOWNED, 10),
          Map.entry(Counter.REMOTE_PHYSICAL_ERRORS, DROPS),
          Map.entry(Counter.SWITCH_RELAY_ERRORS, DROPS),
          Map.entry(Counter.TRANSMIT_DISCARDS, DROPS),
          Map.entry(Counter.TRANSMIT_CONSTRAINT_ERRORS, DROPS),
          Map.entry(Counter.RECEIVE_CONSTRAINT_ERRORS, DROPS),
          Map.entry(Counter.VL15_DROPPED, DROPS));

  @Override
  public void run(CheckContext check) {
    BadRouteEnds badRoutes = new BadRouteEnds(check);
    check.links.forEach(link -> judge(check, badRoutes, PortFacts.ends(link)));
    // A link that has failed for good is down by now, and its port still has the counts.
    check.subnet.switches().stream()
        .flatMap(node -> node.physicalPorts().stream())
        .filter(port -> port.peer() == null)
        .forEach(port -> judge(check, badRoutes, List.of(port)));
  }

  private static void judge(CheckContext check, BadRouteEnds badRoutes, List<SubnetPort> ends) {
    StringJoiner cause = new StringJoiner("; ");
    Map<String, Long> measures = new TreeMap<>();
    for (SubnetPort port : ends) {
      List<Map.Entry<Counter, Long>> counts =
          check.inspection.errors.getOrDefault(port, Map.of()).entrySet().stream()
              .filter(count -> count.getValue() >= requireNonNull(THRESHOLDS.get(count.getKey())))
              .filter(count -> !isConsequence(check, badRoutes, port, count))
              .toList();
      counts.forEach(
          count -> measures.put(check.name(port) + " " + count.getKey(), count.getValue()));
      if (!counts.isEmpty()) {
        cause.add(
            check.name(port)
                + " has "
                + counts.stream()
                    .map(count -> describe(count.getKey(), count.getValue()))
                    .collect(Collectors.joining(", ")));
      }
    }
    if (cause.length() > 0) {
      check.add(
          new Finding(
              FindingKind.ERROR_COUNTERS,
              Severity.WARNING,
              ends.stream().map(check::name).toList(),
              cause.toString(),
              measures));
    }
  }

  /**
   * A bad route drops packets where it ends, and so does a link that is down. A few receive errors
   * can be our own queries, gone astray: with several masters, to any adapter.
   */
  private static boolean isConsequence(
      CheckContext check, BadRouteEnds badRoutes, SubnetPort port, Map.Entry<Counter, Long> count) {
    return switch (count.getKey()) {
      case RECEIVE_ERRORS ->
          count.getValue() < DROPS
              && (badRoutes.isWrongAdapter(port)
                  || (!port.node().isSwitch() && check.hasFound(FindingKind.SEVERAL_MASTERS)));
      case SWITCH_RELAY_ERRORS -> port.peer() == null || badRoutes.isAtSwitchOf(port);
      case TRANSMIT_DISCARDS -> port.peer() == null || badRoutes.isExit(port);
      default -> false;
    };
  }

  private static String describe(Counter counter, long value) {
    return counter
        + " "
        + value
        + (value == counter.narrow().orElseThrow().field().max() ? " or more" : "");
  }
}
