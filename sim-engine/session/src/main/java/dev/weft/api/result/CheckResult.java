package dev.weft.api.result;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with a fabric.
 *
 * @param counts how many findings there are with each id
 * @param findings the errors first, then the warnings, then those for information
 * @param unchecked what could not be read, and so may hide more
 * @param staticRoutesOnly true if traffic may take other routes than these, and otherwise null. The
 *     replay of an adaptive capture has port groups of its own, which are checked.
 * @param adaptiveSwitches those that can route adaptively, or null if none can
 * @param sampleGuids those of a few nodes, by which a baseline is known to be of this fabric
 * @param truncated true if findings or ports have been left out, and otherwise null
 * @param baseline what has been left out because a baseline has it, or null without one
 */
public record CheckResult(
    String name,
    long errors,
    long warnings,
    Map<String, Long> counts,
    List<Finding> findings,
    List<String> unchecked,
    @Nullable Boolean staticRoutesOnly,
    @Nullable List<String> adaptiveSwitches,
    List<String> sampleGuids,
    @Nullable Boolean truncated,
    @Nullable Compared baseline) {
  /** How many findings a baseline had already, and how many of its own are no more. */
  public record Compared(long known, long gone) {}

  /**
   * One thing that is wrong. Its level is {@code error}, {@code warning} or {@code info}. Its
   * measures, if it has any, rise as it gets worse.
   */
  public record Finding(
      String id,
      String level,
      List<String> ports,
      String cause,
      String remedy,
      @Nullable Map<String, Long> measures) {}

  /** The findings that share an id and a level. */
  public List<List<Finding>> groups() {
    return List.copyOf(
        findings.stream()
            .collect(
                Collectors.groupingBy(
                    finding -> List.of(finding.level, finding.id),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values());
  }

  /**
   * With at most 100 findings in a group and 100 ports in a finding, as {@code --json} gives it.
   */
  public CheckResult abridged() {
    int most = 100;
    List<Finding> first =
        groups().stream()
            .flatMap(group -> group.stream().limit(most))
            .map(
                each ->
                    new Finding(
                        each.id,
                        each.level,
                        each.ports.stream().limit(most).toList(),
                        each.cause,
                        each.remedy,
                        each.measures))
            .toList();
    boolean isCut =
        first.size() < findings.size()
            || findings.stream().anyMatch(each -> each.ports.size() > most);
    return new CheckResult(
        name,
        errors,
        warnings,
        counts,
        first,
        unchecked,
        staticRoutesOnly,
        adaptiveSwitches,
        sampleGuids,
        isCut ? Boolean.TRUE : truncated,
        baseline);
  }
}
