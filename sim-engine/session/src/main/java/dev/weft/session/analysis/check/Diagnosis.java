package dev.weft.session.analysis.check;

import dev.weft.management.sm.Drain;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * All that a check found.
 *
 * @param findings by level, and then by kind
 * @param unchecked what could not be read, and so may hide more
 * @param adaptiveSwitches the names of those that may send traffic by other routes than were
 *     checked
 * @param hasPortGroups whether any switch routes adaptively by groups that were checked
 */
public record Diagnosis(
    List<Finding> findings,
    List<String> unchecked,
    List<String> adaptiveSwitches,
    boolean hasPortGroups) {
  /** Causes come before their consequences, so that each rule can pass over what is explained. */
  private static final List<FindingRule> RULES =
      List.of(
          new DuplicateGuid(),
          new SilentNode(),
          new MasterCount(),
          new UnknownMKey(),
          new DuplicateLid(),
          new PortNotActive(),
          new Unreachable(),
          new UnreachableMaster(),
          new BadPortGroups(),
          new CreditLoop(),
          new NoSharedPartition(),
          new LoopbackCable(),
          new SlowLink(),
          new SlowerThanSiblings(),
          new BroadcastGroups(),
          new UnevenUplinks(),
          new MissingAdapter(),
          new WrongRail(),
          new HostNames(),
          new UnbalancedRoutes(),
          new MixedFirmware(),
          new ErrorCounters());

  public Diagnosis {
    findings =
        findings.stream()
            .sorted(Comparator.comparing(Finding::level).thenComparing(Finding::kind))
            .toList();
    unchecked = List.copyOf(unchecked);
  }

  public Diagnosis(List<Finding> findings, List<String> unchecked) {
    this(findings, unchecked, List.of(), false);
  }

  /** Sends nothing. {@code known} is what has been found by other means, such as from a file. */
  public static Diagnosis of(
      Inspection inspection, SiteKnowledge site, Drain drain, List<Finding> known) {
    CheckContext check = new CheckContext(inspection, site, drain, known);
    RULES.forEach(rule -> rule.run(check));
    List<String> unchecked = new ArrayList<>();
    inspection.unread.forEach(
        (what, nodes) -> {
          List<String> names = nodes.stream().map(site::name).distinct().sorted().toList();
          unchecked.add(what + " " + Words.some(names));
        });
    unchecked.addAll(check.unchecked);
    long assumed =
        check.links.stream()
            .filter(port -> port.rate().isPresent() && site.rate(port).isEmpty())
            .count();
    if (assumed > 0) {
      unchecked.add("the rate of " + Words.count(assumed, "link") + ", which is only assumed");
    }
    return new Diagnosis(
        check.findings,
        unchecked,
        inspection.adaptiveSwitches.stream().map(site::name).toList(),
        !inspection.portGroups.isEmpty());
  }

  public long count(Severity level) {
    return findings.stream().filter(finding -> finding.level() == level).count();
  }
}
