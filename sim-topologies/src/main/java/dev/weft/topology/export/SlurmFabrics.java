package dev.weft.topology.export;

import dev.weft.topology.FarEnds;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.hostlist.HostlistFolding;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Chooses among fabrics that no cable joins. Slurm takes hosts that share any leaf for neighbours,
 * so a host must be described in one fabric only.
 */
final class SlurmFabrics {
  private final Topology topology;
  private final SwitchLevels levels;
  private final List<List<Integer>> chosen = new ArrayList<>();
  private final BitSet chosenSwitches = new BitSet();
  private final Set<String> chosenHosts = new HashSet<>();
  private final List<String> otherFabrics = new ArrayList<>();
  private final Set<String> otherHosts = new HashSet<>();

  /** Takes the fabric of {@code on}, or else the origin's and those with hosts of their own. */
  SlurmFabrics(Topology topology, SwitchLevels levels, Optional<PortRef> on) {
    this.topology = topology;
    this.levels = levels;
    int first = switchAt(on.orElse(topology.origin()));
    List<List<Integer>> parts = parts();
    parts.sort(Comparator.comparing(part -> !part.contains(first)));
    for (List<Integer> part : parts) {
      Set<String> hosts = new HashSet<>();
      part.forEach(sw -> hosts.addAll(SlurmTree.hostsAt(levels, sw)));
      if (on.isPresent() ? part.contains(first) : Collections.disjoint(chosenHosts, hosts)) {
        chosen.add(part);
        part.forEach(chosenSwitches::set);
        chosenHosts.addAll(hosts);
      } else if (!hosts.isEmpty()) {
        otherFabrics.add(topology.nodes().get(part.get(0)).name());
        otherHosts.addAll(hosts);
      }
    }
    chosen.sort(Comparator.comparing(part -> part.get(0)));
    otherHosts.removeAll(chosenHosts);
    if (on.isPresent() && chosen.isEmpty()) {
      throw Location.of("--on")
          .error(topology.name(on.get()) + " is not cabled to a fabric with a switch and a host");
    }
  }

  /** The switches of each, from the leaves up. */
  List<List<Integer>> chosen() {
    return chosen;
  }

  boolean isChosen(int sw) {
    return chosenSwitches.get(sw);
  }

  /** Whether only a fabric that is left out has this host. */
  boolean isElsewhere(String host) {
    return otherHosts.contains(host);
  }

  Optional<String> note() {
    if (otherFabrics.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        "%s left out, with %s%s; 'export --on %s' describes that one"
            .formatted(
                otherFabrics.size() == 1
                    ? "another fabric is"
                    : otherFabrics.size() + " other fabrics are",
                Words.list(otherFabrics),
                otherHosts.isEmpty()
                    ? ""
                    : " and the only cables of " + HostlistFolding.of(otherHosts),
                otherFabrics.get(0)));
  }

  /** The switch that a port belongs or is cabled to, or else a node that is in no part. */
  private int switchAt(PortRef port) {
    return topology.node(port).isSwitch()
        ? port.node()
        : new FarEnds(topology).of(port).orElse(port).node();
  }

  /** The switches of each connected part that has hosts, from the leaves up. */
  private List<List<Integer>> parts() {
    List<List<Integer>> parts = new ArrayList<>();
    Set<Integer> seen = new HashSet<>();
    for (int first : levels.switches().toArray()) {
      if (levels.of(first) != SwitchLevels.NONE && seen.add(first)) {
        List<Integer> part = new ArrayList<>(List.of(first));
        for (int next = 0; next < part.size(); next++) {
          levels.neighbours(part.get(next)).filter(seen::add).forEach(part::add);
        }
        part.sort(Comparator.comparingInt(levels::of).thenComparingInt(sw -> sw));
        parts.add(part);
      }
    }
    return parts;
  }
}
