package dev.weft.session.scenario.job;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.section.SrpSection;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The keys of a job that say where its ranks run.
 *
 * @param byHost for each host that may take part, the port of each of its ranks
 * @param ranks how many of those the job takes, from the first
 */
record Placement(List<List<PortRef>> byHost, int ranks, boolean isRandom) {
  static final int MOST_RANKS = 1 << 20;

  static final Key<Integer> RANKS =
      new Key<>(
          "ranks",
          ValueType.integer(1, MOST_RANKS),
          "how many ranks it has; the default is all that its hosts have");

  private static final String PACKED = "packed";
  private static final String RANDOM = "random";

  private static final Key<Located<String>> HOSTS =
      new Key<>(
          "hosts",
          PortSelector.TYPE,
          "the hosts or adapters that it may use; the default is every host without SRP targets");
  private static final Key<Integer> PER_HOST =
      new Key<>("ranks_per_host", ValueType.integer(1, 256), "the default is one for each adapter");
  private static final Key<Located<String>> ORDER =
      new Key<>(
          "placement",
          PortSelector.TYPE,
          "packed, random, or the hosts in the order of their ranks");

  static final Keys KEYS = Keys.of("a placement", HOSTS, RANKS, PER_HOST, ORDER);

  /** {@code needed} is the number of ranks, if the job's work decides that. */
  static Placement read(Values values, Optional<Located<Integer>> needed, ScenarioPlan plan) {
    Topology topology = plan.names().topology();
    String order = values.get(ORDER).map(Located::value).orElse(PACKED);
    boolean isListed = !order.equalsIgnoreCase(PACKED) && !order.equalsIgnoreCase(RANDOM);
    List<PortRef> ports =
        isListed
            ? listed(values, plan)
            : values.get(HOSTS).map(text -> named(text, plan)).orElseGet(() -> computeHosts(plan));
    Map<String, Map<Integer, PortRef>> adapters = new LinkedHashMap<>();
    ports.forEach(
        port ->
            adapters
                .computeIfAbsent(topology.node(port).host(), unseen -> new LinkedHashMap<>())
                .putIfAbsent(port.node(), port));
    List<List<PortRef>> byHost =
        adapters.values().stream()
            .map(own -> seat(List.copyOf(own.values()), values.get(PER_HOST).orElse(own.size())))
            .toList();
    int available = byHost.stream().mapToInt(List::size).sum();
    Located<Integer> wanted =
        needed.orElse(
            new Located<>(
                values.get(RANKS).orElse(Math.max(1, available)), values.location(RANKS)));
    if (wanted.value() > available) {
      throw wanted
          .location()
          .error(
              "the job needs %s, but there is room for %s on %s",
              Words.count(wanted.value(), "rank"),
              Words.number(available),
              Words.count(byHost.size(), "host"));
    }
    if (wanted.value() > MOST_RANKS) {
      throw values.location(PER_HOST).error("the job has more than the limit of 1,048,576 ranks");
    }
    return new Placement(byHost, wanted.value(), order.equalsIgnoreCase(RANDOM));
  }

  /** The port of each rank. A random placement shuffles whole hosts. */
  List<PortRef> draw(SplittableRandom random) {
    List<List<PortRef>> hosts = new ArrayList<>(byHost);
    if (isRandom) {
      Collections.shuffle(hosts, new Random(random.nextLong()));
    }
    return hosts.stream().flatMap(List::stream).limit(ranks).toList();
  }

  /** Ranks that are neighbours share an adapter, if there are more ranks than adapters. */
  private static List<PortRef> seat(List<PortRef> adapters, int ranks) {
    return IntStream.range(0, ranks)
        .mapToObj(rank -> adapters.get(rank * adapters.size() / ranks))
        .toList();
  }

  private static List<PortRef> listed(Values values, ScenarioPlan plan) {
    Located<String> list = values.require(ORDER);
    try {
      plan.names().ports(list);
    } catch (InputException noSuchHost) {
      throw list.location()
          .error(
              Quotes.of(list.value())
                  + " is not packed, random or a list of hosts: "
                  + noSuchHost.fault());
    }
    List<PortRef> ports = named(list, plan);
    Set<PortRef> allowed =
        Set.copyOf(values.get(HOSTS).map(text -> named(text, plan)).orElse(ports));
    Function<PortRef, String> hostOf = port -> plan.names().topology().node(port).host();
    Set<String> hosts = allowed.stream().map(hostOf).collect(Collectors.toSet());
    ports.stream()
        .map(hostOf)
        .filter(host -> !hosts.contains(host))
        .findFirst()
        .ifPresent(
            host -> {
              throw list.location().error(host + " is not among the job's 'hosts'");
            });
    return ports.stream().filter(allowed::contains).toList();
  }

  private static List<PortRef> named(Located<String> text, ScenarioPlan plan) {
    plan.names().hostPorts(text);
    return plan.cabledPorts(text);
  }

  private static List<PortRef> computeHosts(ScenarioPlan plan) {
    Topology topology = plan.names().topology();
    Set<String> storage =
        plan.installed(SrpSection.class).stream()
            .flatMap(srp -> srp.targetPorts().stream())
            .map(port -> topology.node(port).host())
            .collect(Collectors.toSet());
    return plan.hostPorts().stream()
        .filter(port -> !storage.contains(topology.node(port).host()))
        .toList();
  }
}
