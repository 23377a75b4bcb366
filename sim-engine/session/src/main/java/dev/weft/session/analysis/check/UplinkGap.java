package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.PortState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The uplinks that a switch lacks, as far as other switches show where they belong.
 *
 * @param ports its own that are down, and that lead up on its siblings
 * @param uppers the switches to which its twins have more links, with how many more
 * @param farPorts the ports of those that the links would come to, where that can be told
 * @param shortGroup the switches above it, if all that lead to them lack uplinks too
 */
record UplinkGap(
    SubnetNode node,
    int missing,
    List<SubnetPort> ports,
    Map<SubnetNode, Integer> uppers,
    List<SubnetPort> farPorts,
    Set<SubnetNode> shortGroup) {
  /**
   * Both lists have the uplinks of switches that have the usual number. The twins are those that
   * lead to the same switches as this one.
   */
  static UplinkGap of(
      List<SubnetPort> uplinks, List<List<SubnetPort>> siblings, List<List<SubnetPort>> twins) {
    SubnetNode node = uplinks.get(0).node();
    int missing = siblings.get(0).size() - uplinks.size();
    Map<SubnetNode, Integer> uppers = new LinkedHashMap<>();
    twins.stream()
        .flatMap(List::stream)
        .map(port -> port.farEnd().node())
        .distinct()
        .forEach(
            upper -> {
              int[] counts =
                  twins.stream().mapToInt(links -> linksTo(upper, links)).sorted().toArray();
              int lack = counts[(counts.length - 1) / 2] - linksTo(upper, uplinks);
              if (lack > 0) {
                uppers.put(upper, lack);
              }
            });
    // Where each twin is cabled in its own way, they show nothing.
    if (uppers.values().stream().mapToInt(lack -> lack).sum() != missing) {
      uppers.clear();
    }
    List<List<SubnetPort>> models = twins.isEmpty() ? siblings : twins;
    List<SubnetPort> ports =
        downPorts(node).stream()
            .filter(
                port ->
                    2
                            * models.stream()
                                .filter(
                                    links ->
                                        links.stream()
                                            .anyMatch(link -> link.number() == port.number()))
                                .count()
                        > models.size())
            .toList();
    List<SubnetPort> farPorts = new ArrayList<>();
    uppers.forEach((upper, lack) -> farPorts.addAll(farPorts(upper, lack, uplinks)));
    return new UplinkGap(
        node,
        missing,
        ports.size() == missing ? ports : List.of(),
        uppers,
        farPorts,
        twins.isEmpty() ? uppersOf(uplinks) : Set.of());
  }

  static Set<SubnetNode> uppersOf(List<SubnetPort> uplinks) {
    return uplinks.stream().map(link -> link.farEnd().node()).collect(Collectors.toSet());
  }

  /** The ports where they are known, and otherwise their switches. */
  List<NamedPort> places(CheckContext check) {
    return Stream.concat(nearPlaces(check).stream(), farPlaces(check).stream()).toList();
  }

  List<NamedPort> nearPlaces(CheckContext check) {
    return ports.isEmpty()
        ? List.of(NamedPort.of(check.name(node)))
        : ports.stream().map(check::name).toList();
  }

  List<NamedPort> farPlaces(CheckContext check) {
    List<NamedPort> places = new ArrayList<>();
    for (SubnetNode upper :
        uppers.keySet().stream().sorted(Comparator.comparing(check::name)).toList()) {
      List<NamedPort> known =
          farPorts.stream().filter(port -> port.node().equals(upper)).map(check::name).toList();
      places.addAll(known.isEmpty() ? List.of(NamedPort.of(check.name(upper))) : known);
    }
    return places;
  }

  /** A switch mostly comes to the same ports of each switch above it. */
  private static List<SubnetPort> farPorts(SubnetNode upper, int lack, List<SubnetPort> uplinks) {
    List<SubnetPort> alike =
        downPorts(upper).stream()
            .filter(
                port ->
                    2
                            * uplinks.stream()
                                .filter(link -> link.farEnd().number() == port.number())
                                .count()
                        > uplinks.stream().map(link -> link.farEnd().node()).distinct().count())
            .toList();
    return alike.size() == lack ? alike : List.of();
  }

  private static List<SubnetPort> downPorts(SubnetNode node) {
    return node.physicalPorts().stream()
        .filter(port -> port.hasBeenRead() && port.state() == PortState.DOWN)
        .toList();
  }

  private static int linksTo(SubnetNode upper, List<SubnetPort> links) {
    return (int) links.stream().filter(link -> link.farEnd().node().equals(upper)).count();
  }
}
