package dev.weft.cli.text;

import dev.weft.api.result.WhatIfResult;
import dev.weft.cli.output.Terminal;
import dev.weft.topology.hostlist.HostlistFolding;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What {@code what-if} found, for people: the worst few failures of each sort. */
public final class WhatIfSummary {
  private static final int SHOWN = 10;
  private static final int BANDS = 3;
  private static final double ALIKE = 0.75;
  private static final int WIDEST_LIST = 60;

  private WhatIfSummary() {}

  public static void print(WhatIfResult result, Terminal terminal) {
    List<WhatIfResult.Failure> failures = result.failures();
    terminal.println(
        "%s: %s tried%s; as it is, %s"
            .formatted(
                result.name(),
                Words.count(failures.size(), "failure"),
                result.adaptiveRouting() == null ? "" : " with adaptive routing",
                result
                    .busiest()
                    .map(
                        port ->
                            "the busiest link has "
                                + Words.number(result.load())
                                + " routes, from "
                                + port)
                    .orElse("no route passes between switches")));
    if (failures.size() == 1) {
      terminal.println("");
      describe(failures.get(0), "", result, terminal);
    } else {
      list(
          "Cutting hosts or their ports off",
          failure -> failure.portsCutOff() > 0,
          result,
          terminal);
      list(
          "Slowing hosts or taking capacity away",
          failure ->
              failure.portsCutOff() == 0
                  && (failure.harmPercent() > 0 || failure.capacity() != null),
          result,
          terminal);
    }
    CheckSummary.printCaveat(result.adaptiveSwitches(), terminal);
  }

  private static void list(
      String title,
      Predicate<WhatIfResult.Failure> isListed,
      WhatIfResult result,
      Terminal terminal) {
    List<WhatIfResult.Failure> listed = result.failures().stream().filter(isListed).toList();
    terminal.println("");
    terminal.println(title + ": " + (listed.isEmpty() ? "none" : Words.number(listed.size())));
    listed.stream().limit(SHOWN).forEach(failure -> describe(failure, "  ", result, terminal));
    if (listed.size() > SHOWN) {
      terminal.println(
          "  and " + Words.number(listed.size() - SHOWN) + " more, which --json lists");
    }
  }

  private static void describe(
      WhatIfResult.Failure failure, String indent, WhatIfResult result, Terminal terminal) {
    List<String> lines = new ArrayList<>(cutOff(failure));
    WhatIfResult.Capacity capacity = failure.capacity();
    if (capacity != null) {
      lines.add(
          "%s of the capacity between %s and %s is gone: %s of %s Gb/s are left"
              .formatted(
                  percent(capacity.lostPercent()),
                  switches(capacity.from()),
                  switches(capacity.to()),
                  Words.number(Math.round(capacity.afterGbps())),
                  Words.number(Math.round(capacity.beforeGbps()))));
    }
    lines.addAll(slowed(failure.slowed(), result));
    if (failure.rise() > 0) {
      lines.add(
          "the busiest link then has %s routes, from %s"
              .formatted(Words.number(failure.load()), failure.busiest().orElse("-")));
    }
    terminal.println(
        indent
            + failure.name()
            + ": "
            + (failure.harmPercent() > 0
                ? "all-to-all traffic loses " + percent(failure.harmPercent())
                : "all-to-all traffic is no slower"));
    lines.forEach(line -> terminal.println(indent + "  " + line));
  }

  private static List<String> cutOff(WhatIfResult.Failure failure) {
    List<String> lines = new ArrayList<>();
    if (!failure.hostsCutOff().isEmpty()) {
      lines.add(
          Words.count(failure.hostsCutOff().size(), "host is", "hosts are")
              + " cut off: "
              + HostlistFolding.of(failure.hostsCutOff()));
    }
    if (!failure.hostsLosingPorts().isEmpty()) {
      lines.add(
          Words.count(
                  failure.hostsLosingPorts().size(),
                  "host loses some of its",
                  "hosts lose some of their")
              + " ports: "
              + HostlistFolding.of(failure.hostsLosingPorts()));
    }
    if (failure.smCutOff()) {
      lines.add("the master SM is cut off");
    }
    return lines;
  }

  /** Groups that lose about as much share a line, and the last line takes all that remain. */
  private static List<String> slowed(List<WhatIfResult.Loss> losses, WhatIfResult result) {
    List<String> lines = new ArrayList<>();
    for (int first = 0; first < losses.size(); ) {
      double least = lines.size() == BANDS - 1 ? 0 : losses.get(first).lostPercent() * ALIKE;
      int end = first + 1;
      while (end < losses.size() && losses.get(end).lostPercent() >= least) {
        end++;
      }
      lines.add(band(losses.subList(first, end), result));
      first = end;
    }
    return lines;
  }

  private static String band(List<WhatIfResult.Loss> losses, WhatIfResult result) {
    Set<String> groups = losses.stream().map(WhatIfResult.Loss::group).collect(Collectors.toSet());
    Set<String> hosts =
        result.groups().stream()
            .filter(group -> groups.contains(group.name()))
            .flatMap(group -> group.hosts().stream())
            .collect(Collectors.toSet());
    String folded = HostlistFolding.of(hosts);
    String most = percent(losses.get(0).lostPercent());
    String least = percent(losses.get(losses.size() - 1).lostPercent());
    return "%s on %s %s %s of %s all-to-all rate"
        .formatted(
            folded.length() <= WIDEST_LIST ? folded : Words.count(hosts.size(), "host"),
            switches(groups),
            hosts.size() == 1 ? "loses" : "lose",
            least.equals(most) ? most : least + " to " + most,
            hosts.size() == 1 ? "its" : "their");
  }

  private static String switches(Collection<String> names) {
    String folded = HostlistFolding.of(names);
    return folded.length() <= WIDEST_LIST || names.size() < 2
        ? folded
        : Words.number(names.size()) + " switches such as " + Collections.min(names);
  }

  /** Whole from 10% up. A loss is never rounded to none, nor what leaves something to all. */
  private static String percent(double value) {
    if (value >= 9.95) {
      return (value < 100 ? Math.min(99, Math.round(value)) : 100) + "%";
    }
    return value < 0.05 ? "under 0.1%" : String.format(Locale.ROOT, "%.1f%%", value);
  }
}
