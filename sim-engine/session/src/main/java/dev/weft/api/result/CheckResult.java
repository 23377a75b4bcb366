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
 * @param staticRoutesOnly true if traffic may take other routes than these, and otherwise null
 * @param adaptiveSwitches those that can route adaptively, or null if none can
 */
public record CheckResult(
    String name,
    long errors,
    long warnings,
    Map<String, Long> counts,
    List<Finding> findings,
    List<String> unchecked,
    @Nullable Boolean staticRoutesOnly,
    @Nullable List<String> adaptiveSwitches) {
  /** One thing that is wrong. Its level is {@code error}, {@code warning} or {@code info}. */
  public record Finding(String id, String level, List<String> ports, String cause, String remedy) {}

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
                        each.remedy))
            .toList();
    return new CheckResult(
        name, errors, warnings, counts, first, unchecked, staticRoutesOnly, adaptiveSwitches);
  }
}
