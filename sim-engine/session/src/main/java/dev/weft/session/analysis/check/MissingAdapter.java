package dev.weft.session.analysis.check;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A host has fewer ports in the subnet than its peers. Hosts that lack one leaf are one finding.
 */
final class MissingAdapter implements FindingRule {
  /** Hosts on the same leaves that are short of the same number of ports. */
  private record Shortfall(int usual, int size, Set<SubnetNode> leaves) {}

  @Override
  public void run(CheckContext check) {
    List<CabledHost> hosts = check.hosts();
    Map<String, List<CabledHost>> families =
        hosts.stream().collect(Collectors.groupingBy(CabledHost::family));
    Map<String, Integer> usualOf = new HashMap<>();
    families.forEach((family, members) -> usualOf.put(family, usualSize(members)));
    int overall = usualSize(hosts);
    Map<Shortfall, List<CabledHost>> lacking = new LinkedHashMap<>();
    for (CabledHost host : hosts) {
      int usual = requireNonNull(usualOf.get(host.family()));
      // A host with a name of its own may be a server, unless it has most of the others' rails.
      if (requireNonNull(families.get(host.family())).size() == 1 && 2 * host.size() > overall) {
        usual = overall;
      }
      // What the file has and the subnet lacks is a missing node or link.
      if (host.size() < usual && check.site.plannedCables(host.name()) < usual) {
        lacking
            .computeIfAbsent(
                new Shortfall(usual, host.size(), Set.copyOf(host.leaves())),
                unseen -> new ArrayList<>())
            .add(host);
      }
    }
    lacking.forEach((shortfall, group) -> explain(check, shortfall, group));
  }

  /** What most have. Half will do, if the others have most of that. */
  private static int usualSize(List<CabledHost> hosts) {
    Map<Integer, Long> tally =
        hosts.stream().collect(Collectors.groupingBy(CabledHost::size, Collectors.counting()));
    int least = tally.keySet().stream().min(Integer::compare).orElse(0);
    return tally.entrySet().stream()
        .filter(
            size ->
                2 * size.getValue() > hosts.size()
                    || (size.getValue() > 1
                        && 2 * size.getValue() == hosts.size()
                        && 2 * least > size.getKey()))
        .mapToInt(Map.Entry::getKey)
        .max()
        .orElse(0);
  }

  private static void explain(CheckContext check, Shortfall shortfall, List<CabledHost> group) {
    List<CabledHost> peers =
        check.hosts().stream().filter(host -> host.size() == shortfall.usual).toList();
    Optional<CabledHost> neighbour =
        peers.stream().filter(peer -> peer.leaves().containsAll(shortfall.leaves)).findFirst();
    if (neighbour.isPresent()) {
      List<SubnetNode> unused =
          neighbour.get().leaves().stream()
              .filter(leaf -> !shortfall.leaves.contains(leaf))
              .distinct()
              .toList();
      String where =
          unused.isEmpty()
              ? ""
              : "; its neighbours also have a link to "
                  + Words.some(unused.stream().map(check::name).toList());
      group.stream()
          .filter(host -> unused.stream().noneMatch(leaf -> hasStrangerFor(check, host, leaf)))
          .forEach(host -> report(check, List.of(host), peers, where));
    } else if (group.size() > 1
        && peers.stream()
            .allMatch(peer -> Set.copyOf(peer.leaves()).size() > shortfall.leaves.size())) {
      report(check, group, peers, absentLeaf(check, shortfall.leaves, peers));
    } else {
      group.forEach(host -> report(check, List.of(host), peers, ""));
    }
  }

  /** Whether an adapter that is silent or has no name sits where the host's would. */
  private static boolean hasStrangerFor(CheckContext check, CabledHost host, SubnetNode leaf) {
    return host.ports().stream()
        .map(port -> port.farEnd().number())
        .filter(number -> number <= leaf.portCount())
        .map(leaf::port)
        .anyMatch(
            port ->
                check.blames(port, FindingKind.SILENT_NODE, FindingKind.DUPLICATE_GUID)
                    || (port.peer() != null
                        && PortFacts.isHost(port.farEnd().node())
                        && CabledHost.goesByGuid(check, port.farEnd().node())));
  }

  private static void report(
      CheckContext check, List<CabledHost> group, List<CabledHost> peers, String why) {
    CabledHost first = group.get(0);
    int usual = peers.get(0).size();
    boolean byAdapter = peers.get(0).usesOnePortOfEachAdapter() && first.usesOnePortOfEachAdapter();
    List<String> names = group.stream().map(CabledHost::name).toList();
    String lacks =
        peers.stream()
            .filter(
                peer -> group.stream().allMatch(host -> peer.labels().containsAll(host.labels())))
            .findFirst()
            .map(
                peer ->
                    peer.labels().stream()
                        .filter(
                            label ->
                                group.stream().noneMatch(host -> host.labels().contains(label)))
                        .map(
                            label -> byAdapter ? label.substring(0, label.lastIndexOf(':')) : label)
                        .toList())
            .filter(labels -> !labels.isEmpty())
            .map(labels -> " and no " + String.join(" or ", labels))
            .orElse("");
    String cause =
        "%s %s%s, where %s have %d%s"
            .formatted(
                group.size() == 1
                    ? first.name() + " has"
                    : Words.count(group.size(), "host") + " (" + Words.list(names) + ") have",
                Words.count(first.size(), byAdapter ? "adapter" : "linked port"),
                lacks,
                Words.count(peers.size(), "host"),
                usual,
                why);
    Map<String, Long> measures = new TreeMap<>();
    names.forEach(name -> measures.put(name + " missing ports", (long) usual - first.size()));
    check.add(
        new Finding(
            FindingKind.MISSING_ADAPTER,
            Severity.WARNING,
            names.stream().map(NamedPort::of).toList(),
            cause,
            measures));
  }

  private static String absentLeaf(
      CheckContext check, Set<SubnetNode> leaves, List<CabledHost> peers) {
    List<String> names = leaves.stream().map(check::name).sorted().toList();
    if (names.size() == 1) {
      return "; no host on " + names.get(0) + " has that rail, so its leaf may be absent";
    }
    String guess =
        guessNames(check, names, peers.get(0)).map(name -> ", by its name " + name).orElse("");
    return "; the leaf of that rail is absent from beside " + Words.some(names) + guess;
  }

  /** From leaf-1-7 and leaf-3-7, and a peer on leaf-1-2, leaf-2-2 and leaf-3-2, comes leaf-2-7. */
  private static Optional<String> guessNames(
      CheckContext check, List<String> present, CabledHost peer) {
    List<String> model = peer.leaves().stream().map(check::name).distinct().toList();
    List<String> first = parts(present.get(0));
    if (Stream.concat(present.stream(), model.stream())
        .anyMatch(name -> parts(name).size() != first.size())) {
      return Optional.empty();
    }
    List<Integer> varying =
        IntStream.range(0, first.size())
            .filter(
                at -> present.stream().anyMatch(name -> !parts(name).get(at).equals(first.get(at))))
            .boxed()
            .toList();
    if (varying.size() != 1) {
      return Optional.empty();
    }
    Set<String> guesses = new TreeSet<>();
    for (String name : model) {
      List<String> guess = new ArrayList<>(first);
      guess.set(varying.get(0), parts(name).get(varying.get(0)));
      guesses.add(String.join("", guess));
    }
    if (!guesses.containsAll(present)) {
      return Optional.empty();
    }
    check.subnet.switches().forEach(node -> guesses.remove(check.name(node)));
    return guesses.isEmpty() ? Optional.empty() : Optional.of(Words.some(List.copyOf(guesses)));
  }

  /** Its numbers, and the text between them. */
  private static List<String> parts(String name) {
    return List.of(name.split("(?<=\\d)(?=\\D)|(?<=\\D)(?=\\d)", -1));
  }
}
