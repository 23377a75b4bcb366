package dev.weft.session.analysis.check;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.perf.Counter;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  /** What packets leave behind that follow a bad route, our own among them. */
  private static final Set<Counter> OF_BAD_ROUTES =
      EnumSet.of(Counter.SWITCH_RELAY_ERRORS, Counter.TRANSMIT_DISCARDS, Counter.RECEIVE_ERRORS);

  @Override
  public void run(CheckContext check) {
    boolean hasBadRoutes = check.hasFound(FindingKind.UNREACHABLE, FindingKind.SEVERAL_MASTERS);
    for (SubnetPort link : check.links) {
      StringJoiner cause = new StringJoiner("; ");
      Map<String, Long> measures = new TreeMap<>();
      for (SubnetPort port : PortFacts.ends(link)) {
        List<Map.Entry<Counter, Long>> counts =
            check.inspection.errors.getOrDefault(port, Map.of()).entrySet().stream()
                .filter(count -> count.getValue() >= requireNonNull(THRESHOLDS.get(count.getKey())))
                .filter(count -> !(hasBadRoutes && OF_BAD_ROUTES.contains(count.getKey())))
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
        List<NamedPort> ends = PortFacts.ends(link).stream().map(check::name).toList();
        check.add(
            new Finding(
                FindingKind.ERROR_COUNTERS, Severity.WARNING, ends, cause.toString(), measures));
      }
    }
  }

  private static String describe(Counter counter, long value) {
    return counter
        + " "
        + value
        + (value == counter.narrow().orElseThrow().field().max() ? " or more" : "");
  }
}
