package dev.weft.cli.text;

import static java.util.Objects.requireNonNull;

import dev.weft.api.result.JobResult;
import dev.weft.api.result.TrafficResult;
import dev.weft.session.question.WorkloadResults;
import dev.weft.topology.text.Units;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The links that were congested, with the flows that caused that and those that suffered, for
 * people.
 */
public final class CongestionSummary {
  private static final int LINKS_SHOWN = 3;
  private static final int FLOWS_SHOWN = 4;

  private CongestionSummary() {}

  /**
   * Such as "h1 to h4 (backup), held up at s1:4 -> s2:5". What is left out is counted in a last
   * line.
   */
  public static List<String> lines(List<TrafficResult.Party> flows, long count, int most) {
    List<String> lines =
        flows.stream()
            .limit(most)
            .map(CongestionSummary::words)
            .collect(Collectors.toCollection(ArrayList::new));
    if (count > lines.size()) {
      lines.add("and " + Words.number(count - lines.size()) + " more");
    }
    return lines;
  }

  /** The congested links, but for those that a collective fills by design. */
  public static List<TrafficResult.Congestion> notable(
      TrafficResult traffic, List<JobResult> jobs) {
    return requireNonNull(traffic.congestion()).stream()
        .filter(link -> jobs.stream().noneMatch(job -> isByDesign(link, job)))
        .toList();
  }

  public static String heading(TrafficResult.Congestion link) {
    return "%s -> %s was congested for about %s"
        .formatted(link.from(), link.to(), Units.time(link.durationNs()));
  }

  static void print(List<TrafficResult.Congestion> links, LabelledRows rows) {
    for (TrafficResult.Congestion link : links.subList(0, Math.min(LINKS_SHOWN, links.size()))) {
      rows.row("Hot spot", heading(link));
      print("caused by", lines(link.causes(), link.causeCount(), FLOWS_SHOWN), rows);
      print("victims", lines(link.victims(), link.victimCount(), FLOWS_SHOWN), rows);
    }
    if (links.size() > LINKS_SHOWN) {
      rows.row("", "and more hot spots; --json gives up to ten");
    }
  }

  private static void print(String label, List<String> lines, LabelledRows rows) {
    for (int i = 0; i < lines.size(); i++) {
      rows.detail(i == 0 ? label : "", lines.get(i));
    }
  }

  /** Several ranks send to one at once, whose link is sound, and only their own job waits. */
  private static boolean isByDesign(TrafficResult.Congestion link, JobResult job) {
    return link.causes().stream().allMatch(flow -> link.to().equals(flow.to()))
        && Stream.concat(link.causes().stream(), link.victims().stream())
            .allMatch(flow -> WorkloadResults.trafficName(job).equals(flow.step()))
        && job.slowRank()
            .filter(
                slow ->
                    slow.cause().equals("transfers") && link.to().startsWith(slow.adapter() + ":"))
            .isEmpty();
  }

  private static String words(TrafficResult.Party flow) {
    TrafficResult.Direction at = flow.heldAt();
    return "%s to %s (%s)%s"
        .formatted(
            flow.from(),
            Objects.requireNonNullElse(flow.to(), "random hosts"),
            Objects.requireNonNullElse(flow.step(), "no traffic step"),
            at == null ? "" : ", held up at " + at.from() + " -> " + at.to());
  }
}
