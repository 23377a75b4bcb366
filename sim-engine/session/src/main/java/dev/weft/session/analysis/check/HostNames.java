package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** An adapter's description names no host, a host that was never named, or two hosts. */
final class HostNames implements FindingRule {
  /** What a system calls itself until it is given a name. */
  private static final Set<String> DEFAULTS =
      Set.of("localhost", "localhost.localdomain", "ubuntu", "debian", "fedora");

  @Override
  public void run(CheckContext check) {
    List<SubnetPort> unnamed = new ArrayList<>();
    Map<String, List<SubnetPort>> byHost = new TreeMap<>();
    Set<SubnetNode> seen = new HashSet<>();
    for (SubnetPort port : check.subnet.endPorts()) {
      SubnetNode node = port.node();
      if (PortFacts.isHost(node) && !node.description().isBlank() && seen.add(node)) {
        Optional<String> host = CabledHost.describedHost(node);
        if (host.isPresent()) {
          byHost.computeIfAbsent(host.get(), name -> new ArrayList<>()).add(port);
        } else if (CabledHost.goesByGuid(check, node)) {
          unnamed.add(port);
        }
      }
    }
    if (!unnamed.isEmpty()) {
      // A site that names no host has chosen so.
      Severity level = byHost.isEmpty() ? Severity.INFO : Severity.WARNING;
      List<String> texts =
          unnamed.stream()
              .map(port -> Quotes.of(port.node().description().strip().replaceAll(" +", " ")))
              .distinct()
              .sorted()
              .toList();
      report(
          check,
          FindingKind.UNNAMED_HOST,
          level,
          unnamed,
          "no host's name, only " + Words.some(texts));
    }
    byHost.forEach((host, ports) -> judge(check, host, ports));
  }

  private static void judge(CheckContext check, String host, List<SubnetPort> ports) {
    if (DEFAULTS.contains(host)) {
      report(
          check,
          FindingKind.MISNAMED_HOST,
          Severity.WARNING,
          ports,
          "the default host name " + host);
      return;
    }
    Map<String, List<SubnetPort>> byText =
        ports.stream()
            .filter(port -> CabledHost.goesByGuid(check, port.node()))
            .collect(
                Collectors.groupingBy(
                    port -> port.node().description().strip(), TreeMap::new, Collectors.toList()));
    // A host's name alone may well be on each of its adapters.
    byText.remove(host);
    List<SubnetPort> twins =
        byText.values().stream().filter(alike -> alike.size() > 1).flatMap(List::stream).toList();
    if (!twins.isEmpty()) {
      report(
          check,
          FindingKind.MISNAMED_HOST,
          Severity.WARNING,
          twins,
          "descriptions that repeat, so several hosts are called " + host);
    }
  }

  /** Such an adapter is found by where it is plugged in. */
  private static void report(
      CheckContext check, FindingKind kind, Severity level, List<SubnetPort> ports, String fault) {
    List<SubnetPort> sorted =
        ports.stream()
            .sorted(
                Comparator.comparing((SubnetPort port) -> check.name(placeOf(port).node()))
                    .thenComparing(port -> placeOf(port).number()))
            .toList();
    String cause =
        "%s, on %s, %s %s"
            .formatted(
                Words.count(ports.size(), "adapter"),
                check.names(sorted.stream().map(HostNames::placeOf).toList()),
                ports.size() == 1 ? "has" : "have",
                fault);
    check.report(kind, level, sorted, cause);
  }

  private static SubnetPort placeOf(SubnetPort port) {
    return port.peer() == null ? port : port.farEnd();
  }
}
