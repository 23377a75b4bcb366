package dev.weft.session.analysis.check;

import dev.weft.topology.Lids;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Two end ports answer to one LID. */
public final class DuplicateLid implements FindingRule {
  /** An end port and its 2^lmc LIDs. */
  public record Holder(NamedPort port, int lid, int lmc) {
    int first() {
      return lid >>> lmc << lmc;
    }

    int end() {
      return first() + (Lids.isUnicast(lid) ? 1 << lmc : 0);
    }
  }

  /** Whether any two clash, which is quicker to tell than which. */
  public static boolean isAmong(List<Holder> holders) {
    BitSet taken = new BitSet();
    int claimed = 0;
    for (Holder holder : holders) {
      taken.set(holder.first(), holder.end());
      claimed += holder.end() - holder.first();
    }
    return taken.cardinality() < claimed;
  }

  /** The clashes among the ports of one subnet. {@code verb} says how they hold the LID. */
  public static List<Finding> among(List<Holder> holders, String verb) {
    Map<Integer, List<NamedPort>> byLid = new TreeMap<>();
    for (Holder holder : holders) {
      for (int lid = holder.first(); lid < holder.end(); lid++) {
        byLid.computeIfAbsent(lid, unseen -> new ArrayList<>(1)).add(holder.port);
      }
    }
    Set<List<NamedPort>> seen = new HashSet<>();
    List<Finding> findings = new ArrayList<>();
    byLid.forEach(
        (lid, ports) -> {
          if (ports.size() > 1 && seen.add(ports)) {
            String cause = Words.some(ports) + " " + verb + " LID " + lid;
            findings.add(new Finding(FindingKind.DUPLICATE_LID, Severity.ERROR, ports, cause));
          }
        });
    return findings;
  }

  @Override
  public void run(CheckContext check) {
    if (check.hasFound(FindingKind.SEVERAL_MASTERS)) {
      return;
    }
    List<Holder> holders =
        check.subnet.endPorts().stream()
            .filter(port -> !check.blames(port, FindingKind.DUPLICATE_LID))
            .map(port -> new Holder(check.name(port), port.lid(), port.lmc()))
            .toList();
    if (isAmong(holders)) {
      among(holders, "share").forEach(check::add);
    }
  }
}
