package dev.weft.session.analysis.whatif;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.graph.SubnetGraph;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.routing.GivenRoutes;
import dev.weft.management.routing.RepairForecast;
import dev.weft.management.routing.RepairForecast.Extent;
import dev.weft.management.routing.RoutingEngine;
import dev.weft.management.routing.RoutingPlan;
import dev.weft.topology.Lids;
import dev.weft.topology.Rate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Predicts what failures would do to a subnet, from its links and LFTs. Thread-safe. */
public final class FailureStudy {
  /** In the order of the master's own discovery, since repairs break ties by that order. */
  private final List<SubnetNode> switches;

  private final SubnetGraph numbers;
  private final Optional<SubnetPort> manager;
  private final Map<Integer, SubnetPort> portsByLid = new TreeMap<>();
  private final List<SubnetPort> unaddressed = new ArrayList<>();
  private final boolean isAdaptive;
  private final Set<SubnetPort> idle;
  private final List<SubnetPort> stranded = new ArrayList<>();
  private final SwitchGraph graph;
  private final RoutingPlan found;
  private final RepairForecast forecast;

  /** By switch, then by port. */
  private final double[][] gbps;

  private final RoutedPart whole;
  private final HarmMeter meter;

  /**
   * The subnet must have a switch.
   *
   * @param areGiven whether its manager uses {@link GivenRoutes}
   * @param isAdaptive whether the manager adds port groups to them
   * @param idle both ends of the links that carry nothing. They play no part, nor does what lies
   *     only beyond them.
   */
  public FailureStudy(
      Subnet subnet,
      List<SwitchTables> tables,
      RoutingEngine engine,
      boolean areGiven,
      boolean isAdaptive,
      Set<SubnetPort> idle) {
    this.isAdaptive = isAdaptive;
    this.idle = idle;
    int smLid = subnet.localPort().smLid();
    manager =
        subnet.endPorts().stream()
            .filter(port -> smLid != Lids.NONE && port.lid() == smLid)
            .findFirst();
    switches = inOrderFrom(manager.orElse(subnet.localPort()), mainPart(subnet));
    numbers = new SubnetGraph(switches);
    graph = graph(subnet);
    found = new RoutingPlan(switches.size(), graph.topLid());
    for (SwitchTables table : tables) {
      numbers
          .home(table.node().port(0))
          .ifPresent(
              home -> {
                for (int lid = 0; lid <= graph.topLid(); lid++) {
                  found.set(home.sw(), lid, table.outputPort(lid));
                }
              });
    }
    forecast = new RepairForecast(graph, found, engine, areGiven);
    gbps =
        switches.stream()
            .map(
                node ->
                    IntStream.rangeClosed(0, node.portCount())
                        .mapToDouble(port -> gbps(node.port(port)))
                        .toArray())
            .toArray(double[][]::new);
    whole =
        new RoutedPart(
            forecast.routes(), IntStream.range(0, gbps.length).toArray(), gbps, isAdaptive);
    List<HostGroup> groups = new ArrayList<>();
    groups()
        .forEach(
            (sw, ports) ->
                groups.add(
                    new HostGroup(
                        groups.size(),
                        sw,
                        ports.stream()
                            .map(port -> new HostGroup.Member(port.lid(), gbps(port)))
                            .toList())));
    meter = new HarmMeter(whole, groups);
  }

  public boolean isAdaptive() {
    return isAdaptive;
  }

  public List<SubnetNode> switches() {
    return switches;
  }

  /** The ports that carry users' traffic. */
  public List<SubnetPort> hostPorts() {
    return portsByLid.values().stream().filter(FailureStudy::isHost).toList();
  }

  /** The same ports, by the place in {@link #switches} of the switch that they are cabled to. */
  public Map<Integer, List<SubnetPort>> groups() {
    return hostPorts().stream()
        .collect(
            Collectors.groupingBy(
                port -> numbers.home(port).orElseThrow().sw(), TreeMap::new, Collectors.toList()));
  }

  /** The switch ports whose links run at a rate that has no known code. */
  public List<SubnetPort> unrated() {
    return switches.stream()
        .flatMap(node -> node.physicalPorts().stream())
        .filter(port -> port.peer() != null && rate(port).isEmpty())
        .toList();
  }

  /** The end ports that play no part, as they have no LID of their own. */
  public List<SubnetPort> unaddressed() {
    return unaddressed;
  }

  /** The hosts' ports that play no part, as only idle links lead to them. */
  public List<SubnetPort> stranded() {
    return stranded;
  }

  /** How many table entries led nowhere. The study starts from their repair. */
  public long mended() {
    return forecast.mended();
  }

  /** Feeds a digest with the addresses, rates and tables that every prediction depends on. */
  public void describeTo(Consumer<byte[]> digest) {
    digest.accept(
        (graph.destinations() + " " + manager.map(SubnetPort::lid) + isAdaptive).getBytes(UTF_8));
    digest.accept(Arrays.deepToString(gbps).getBytes(UTF_8));
    IntStream.range(0, switches.size()).forEach(sw -> digest.accept(found.lft(sw).toByteArray()));
  }

  public Impact asFound() {
    return impact(List.of(), false, whole, Harm.NONE);
  }

  /** The cables of these ports fail together. Port 0 stands for its whole switch. */
  public Impact without(Collection<SubnetPort> failed) {
    DamagedGraph damage = new DamagedGraph(graph);
    for (SubnetPort port : failed) {
      boolean isSwitch = port.node().isSwitch();
      numbers
          .home(port.endPort())
          .ifPresent(home -> damage.kill(home.sw(), isSwitch ? port.number() : home.port()));
    }
    int[] part = damage.largestPart();
    List<SubnetPort> lost = new ArrayList<>();
    SwitchGraph rest =
        damage.graphOf(part, to -> lost.add(requireNonNull(portsByLid.get(to.lid()))));
    Extent extent = isAdaptive ? Extent.ALL_ROUTES : Extent.BETWEEN_HOSTS;
    RoutedPart routed =
        new RoutedPart(forecast.routesIn(rest, part, extent), part, gbps, isAdaptive);
    BitSet lostLids = new BitSet();
    lost.forEach(port -> lostLids.set(port.lid()));
    return impact(
        lost.stream().filter(FailureStudy::isHost).toList(),
        manager.filter(lost::contains).isPresent(),
        routed,
        meter.of(routed, lostLids));
  }

  private Impact impact(
      List<SubnetPort> cutOff, boolean isManagerCutOff, RoutedPart part, Harm harm) {
    RepairForecast.Load load = part.busiest();
    return new Impact(
        cutOff,
        isManagerCutOff,
        load.routes(),
        load.routes() == 0
            ? Optional.empty()
            : Optional.of(switches.get(part.former(load.sw())).port(load.port())),
        harm);
  }

  private SwitchGraph graph(Subnet subnet) {
    SwitchGraph.Builder builder = numbers.graph(this::works);

    for (SubnetPort port :
        subnet.endPorts().stream()
            .sorted(Comparator.comparingInt(SubnetPort::lid).thenComparingLong(SubnetPort::guid))
            .toList()) {
      boolean isStranded = !works(port) || numbers.home(port).isEmpty();
      if (isStranded && Lids.isUnicast(port.lid())) {
        if (isHost(port)) {
          stranded.add(port);
        }
      } else if (numbers.destination(port, isHost(port)).filter(builder::claim).isPresent()) {
        portsByLid.put(port.lid(), port);
      } else {
        unaddressed.add(port);
      }
    }
    return builder.build();
  }

  private boolean works(SubnetPort port) {
    return !idle.contains(port);
  }

  /** Of the parts that idle links leave, the switches of that with the most hosts. */
  private List<SubnetNode> mainPart(Subnet subnet) {
    List<SubnetNode> all = subnet.switches();
    SubnetGraph places = new SubnetGraph(all);
    SwitchGraph.Builder working = places.graph(this::works);
    subnet.endPorts().stream()
        .filter(this::works)
        .forEach(port -> places.destination(port, isHost(port)).ifPresent(working::add));
    return Arrays.stream(new DamagedGraph(working.build()).largestPart())
        .sorted()
        .mapToObj(all::get)
        .toList();
  }

  private static List<SubnetNode> inOrderFrom(SubnetPort port, List<SubnetNode> part) {
    SubnetGraph places = new SubnetGraph(part);
    int first = places.home(port).map(SubnetGraph.Home::sw).orElse(0);
    SwitchGraph links = places.graph().build();
    int[] order = links.search(first, SwitchGraph.LinkFilter.ALL, links.unreached());
    return Arrays.stream(order).mapToObj(part::get).toList();
  }

  private static double gbps(SubnetPort port) {
    return port.peer() == null
        ? Rate.DEFAULT.dataGbps()
        : rate(port).orElse(Rate.DEFAULT).dataGbps();
  }

  /**
   * The faster of what a link's ends show, since FDR10 passes for QDR at an end that cannot tell.
   */
  private static Optional<Rate> rate(SubnetPort port) {
    return Stream.of(port, port.farEnd())
        .flatMap(end -> end.rate().stream())
        .max(Comparator.comparingDouble(Rate::dataGbps));
  }

  private static boolean isHost(SubnetPort port) {
    return port.node().carriesTraffic();
  }
}
