package dev.weft.topology.export;

import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NodeNames;
import dev.weft.topology.hostlist.HostlistFolding;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A fabric for Slurm's tree plugin: each switch has either hosts or switches below it. */
public final class SlurmTree {
  /** What needs no quoting in either format, and fits Slurm's limit for a switch. */
  private static final Pattern LEGAL = Pattern.compile("[\\w.+-]{1,64}");

  /** {@code hosts} are all those below it, at any depth. A leaf has no {@code children}. */
  record Entry(String name, List<Entry> children, Set<String> hosts) {
    static Entry above(String name, List<Entry> children) {
      Set<String> hosts = new HashSet<>();
      children.forEach(child -> hosts.addAll(child.hosts));
      return new Entry(name, children, hosts);
    }

    /** The hostlist of what is directly below. */
    String below() {
      return HostlistFolding.of(
          children.isEmpty() ? hosts : children.stream().map(Entry::name).toList());
    }
  }

  private final Topology topology;
  private final SwitchLevels levels;
  private final Set<String> names = new HashSet<>();
  private final List<String> notes = new ArrayList<>();

  /** By name, children before their parents. */
  private final Map<String, Entry> entries = new LinkedHashMap<>();

  /**
   * @param on a port of the one fabric to describe, where there are several
   * @param source takes the blame for a fabric that Slurm could make nothing of
   */
  public SlurmTree(Topology topology, Optional<PortRef> on, Location source) {
    this.topology = topology;
    levels = new SwitchLevels(topology);
    levels.switches().forEach(sw -> names.add(topology.nodes().get(sw).name()));
    SlurmFabrics fabrics = new SlurmFabrics(topology, levels, on);
    fabrics.chosen().forEach(this::addPart);
    if (entries.isEmpty()) {
      throw source.error(
          "Slurm's topology needs a switch with a named host, and this fabric has none");
    }
    fabrics.note().ifPresent(notes::add);
    noteLinksWithinLevels(fabrics);
    noteHosts(fabrics);
  }

  /** Where the tree is not true to the fabric. */
  public List<String> notes() {
    return notes;
  }

  Collection<Entry> entries() {
    return entries.values();
  }

  private void addPart(List<Integer> switches) {
    int earlier = entries.size();
    Map<Integer, Entry> made = new HashMap<>();
    switches.forEach(sw -> add(sw, made).ifPresent(entry -> made.put(sw, entry)));
    List<Entry> tops = tops(entries().stream().skip(earlier).toList());
    Entry all = Entry.above("", tops);
    if (!tops.isEmpty() && tops.stream().noneMatch(top -> top.hosts.size() == all.hosts.size())) {
      Entry root = put(Entry.above(unused("root"), tops));
      notes.add(
          "this fabric is no tree: no switch is above all its hosts. So that jobs can span them, '"
              + root.name
              + "' is made up");
    }
  }

  private Optional<Entry> add(int sw, Map<Integer, Entry> made) {
    Node node = topology.nodes().get(sw);
    String name =
        LEGAL.matcher(node.name()).matches()
            ? node.name()
            : unused(NodeNames.id(node.kind(), node.guid()));
    Set<String> hosts = hostsAt(levels, sw);
    if (levels.of(sw) == 0) {
      return hosts.isEmpty()
          ? Optional.empty()
          : Optional.of(put(new Entry(name, List.of(), hosts)));
    }
    List<Entry> children = new ArrayList<>();
    levels
        .neighbours(sw)
        .filter(other -> levels.of(other) < levels.of(sw) && made.containsKey(other))
        .forEach(other -> children.add(made.get(other)));
    if (!hosts.isEmpty()) {
      Entry leaf = put(new Entry(unused(name + "-hosts"), List.of(), hosts));
      children.add(leaf);
      notes.add(
          "%s has both hosts and switches below it, which Slurm forbids, so '%s' is made up for the hosts"
              .formatted(name, leaf.name));
    }
    return children.isEmpty() ? Optional.empty() : Optional.of(put(Entry.above(name, children)));
  }

  /** The roots. One with no more hosts than a child is really an empty leaf, and is dropped. */
  private List<Entry> tops(List<Entry> upwards) {
    List<Entry> tops = new ArrayList<>();
    Set<String> haveParents = new HashSet<>();
    for (int i = upwards.size() - 1; i >= 0; i--) {
      Entry entry = upwards.get(i);
      boolean isTop = !haveParents.contains(entry.name);
      if (isTop
          && entry.children.stream().anyMatch(child -> child.hosts.size() == entry.hosts.size())) {
        entries.remove(entry.name);
        continue;
      }
      entry.children.forEach(child -> haveParents.add(child.name));
      if (isTop) {
        tops.add(entry);
      }
    }
    return tops;
  }

  private void noteLinksWithinLevels(SlurmFabrics fabrics) {
    List<Link> across =
        topology.links().stream()
            .filter(link -> link.a().node() != link.b().node() && fabrics.isChosen(link.a().node()))
            .filter(link -> levels.of(link.a().node()) == levels.of(link.b().node()))
            .toList();
    if (!across.isEmpty()) {
      notes.add(
          "this fabric is no tree: Slurm is not told of %s between switches of one level, such as %s"
              .formatted(Words.count(across.size(), "cable"), topology.name(across.get(0))));
    }
  }

  private void noteHosts(SlurmFabrics fabrics) {
    Set<String> placed = Entry.above("", List.copyOf(entries())).hosts;
    List<String> missing =
        topology.nodes().stream()
            .filter(Node::isHostAdapter)
            .map(Node::host)
            .filter(host -> !placed.contains(host) && !fabrics.isElsewhere(host))
            .distinct()
            .toList();
    if (!missing.isEmpty()) {
      notes.add("left out, for want of a host name or a cable to a switch: " + Words.list(missing));
    }
    if (entries().stream().noneMatch(entry -> entry.hosts.size() == placed.size())) {
      notes.add(
          "the fabric has parts that no cable joins, and Slurm will not spread a job over them");
    }
  }

  private Entry put(Entry entry) {
    entries.put(entry.name, entry);
    return entry;
  }

  private String unused(String wish) {
    String stem = wish.substring(0, Math.min(wish.length(), 56));
    String name = stem;
    for (int number = 2; !names.add(name); number++) {
      name = stem + number;
    }
    return name;
  }

  static Set<String> hostsAt(SwitchLevels levels, int sw) {
    return levels
        .adaptersAt(sw)
        .filter(SlurmTree::isNamed)
        .map(Node::host)
        .collect(Collectors.toSet());
  }

  private static boolean isNamed(Node adapter) {
    return LEGAL.matcher(adapter.host()).matches() && NodeNames.isNamed(adapter);
  }
}
