package dev.weft.cli.text;

import dev.weft.api.result.CheckResult;
import dev.weft.cli.output.Terminal;
import dev.weft.session.question.SnapshotQuestion;
import dev.weft.topology.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code check} found, for people: the first few findings of each kind. */
public final class CheckSummary {
  private static final int PRINTED = 10;
  private static final int NAMED = 4;

  private CheckSummary() {}

  public static void print(CheckResult result, Terminal terminal) {
    print(result, false, terminal);
  }

  /** Every finding, with its ports if there are more than its cause would name. */
  public static void printAll(CheckResult result, Terminal terminal) {
    print(result, true, terminal);
  }

  private static void print(CheckResult result, boolean isWhole, Terminal terminal) {
    terminal.println(result.name() + ": " + tally(result) + sinceBaseline(result.baseline()));
    for (List<CheckResult.Finding> group : result.groups()) {
      CheckResult.Finding first = group.get(0);
      terminal.println("");
      terminal.println(
          first.level()
              + " "
              + first.id()
              + (group.size() == 1 ? "" : " (" + Words.number(group.size()) + ")"));
      for (CheckResult.Finding finding : isWhole ? group : group.stream().limit(PRINTED).toList()) {
        terminal.println("  " + finding.cause());
        if (isWhole && finding.ports().size() > NAMED) {
          terminal.println("    Ports: " + String.join(", ", finding.ports()));
        }
      }
      if (!isWhole && group.size() > PRINTED) {
        terminal.println("  and " + Words.number(group.size() - PRINTED) + " more");
      }
      terminal.println("  Remedy: " + first.remedy());
    }
    if (!result.unchecked().isEmpty()) {
      terminal.println("");
    }
    result.unchecked().forEach(gap -> terminal.println("Not checked: " + gap));
    List<String> adaptive = result.adaptiveSwitches();
    if (adaptive != null && result.staticRoutesOnly() == null) {
      terminal.println("");
      terminal.println(
          "This covers weft's own port groups: "
              + Words.some(adaptive)
              + " routed adaptively, by groups that the capture does not show");
    } else {
      printCaveat(adaptive, terminal);
    }
  }

  static void printCaveat(@Nullable List<String> adaptiveSwitches, Terminal terminal) {
    if (adaptiveSwitches != null) {
      terminal.println("");
      terminal.println("This " + SnapshotQuestion.caveat(adaptiveSwitches));
    }
  }

  private static String sinceBaseline(CheckResult.@Nullable Compared baseline) {
    return baseline == null
        ? ""
        : " since the baseline (%s known, %s gone)"
            .formatted(Words.number(baseline.known()), Words.number(baseline.gone()));
  }

  private static String tally(CheckResult result) {
    StringJoiner text = new StringJoiner(", ").setEmptyValue("no findings");
    result.findings().stream()
        .collect(
            Collectors.groupingBy(
                CheckResult.Finding::level, LinkedHashMap::new, Collectors.counting()))
        .forEach(
            (level, count) ->
                text.add(
                    level.equals("info")
                        ? Words.number(count) + " for information"
                        : Words.count(count, level)));
    return text.toString();
  }
}
