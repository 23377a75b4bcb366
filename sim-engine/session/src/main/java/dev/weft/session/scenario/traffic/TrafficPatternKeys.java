package dev.weft.session.scenario.traffic;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.StepValues;
import dev.weft.simulator.verbs.WorkRequest;
import dev.weft.simulator.workload.traffic.GraphPatterns;
import dev.weft.simulator.workload.traffic.Repetition;
import dev.weft.simulator.workload.traffic.TrafficPattern;
import dev.weft.topology.Lids;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Sizes;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The keys of a traffic step that say who sends how much to whom. */
public final class TrafficPatternKeys {
  public static final List<String> NAMES =
      List.of(
          "flow",
          "permutation",
          "shift",
          "incast",
          "all-to-all",
          "allreduce",
          "uniform",
          "ping-pong");

  static final ValueType<Long> BYTES = Sizes.between(1, 1L << 40);

  static final Key<String> PATTERN =
      new Key<>("pattern", ValueType.oneOf(NAMES), "one of " + String.join(", ", NAMES));

  private static final String FROM_FILE = "flows";
  private static final long DEFAULT_BYTES = 1_000_000;
  private static final long PING_PONG_BYTES = 2;
  private static final long PING_PONG_MESSAGES = 1_000;
  private static final double DEFAULT_LOAD = 0.5;
  private static final double MOST_BYTES = 1e18;

  private static final Key<Located<String>> FILE =
      new Key<>("file", ValueType.fileName(), "a list of flows, in the place of a pattern");
  private static final Key<Long> SIZE =
      new Key<>(
          "size",
          BYTES,
          "the bytes of each flow or of each of its messages, or of the vector to reduce");
  private static final Key<Integer> MESSAGES =
      new Key<>(
          "messages",
          ValueType.integer(1, Integer.MAX_VALUE),
          "how many messages of that size each flow sends");
  private static final Key<Duration> DURATION =
      new Key<>("duration", StepValues.WHILE, "for how long each flow posts messages");
  private static final Key<Located<String>> HOSTS =
      new Key<>("hosts", PortSelector.TYPE, "who takes part; the default is every host");
  private static final Key<Located<String>> FROM =
      new Key<>("from", PortSelector.TYPE, "the senders of a flow, an incast or a ping-pong");
  private static final Key<Located<String>> TO =
      new Key<>("to", PortSelector.TYPE, "their receivers");
  private static final Key<Integer> DISTANCE =
      new Key<>(
          "distance",
          ValueType.integer(1, Lids.MAX_UNICAST),
          "how far a shift goes; the default is half way round");
  private static final Key<Double> LOAD =
      new Key<>(
          "load",
          StepValues.SHARE,
          "the share of its link that each host of a uniform load offers");

  static final Keys KEYS =
      Keys.of(
          "a pattern", PATTERN, FILE, SIZE, MESSAGES, DURATION, HOSTS, FROM, TO, DISTANCE, LOAD);

  private final Values values;
  private final ScenarioPlan plan;
  private final long bytes;

  private TrafficPatternKeys(Values values, ScenarioPlan plan) {
    this.values = values;
    this.plan = plan;
    bytes =
        values
            .get(SIZE)
            .orElse(
                switch (nameOf(values)) {
                  case "ping-pong" -> PING_PONG_BYTES;
                  case "uniform" -> values.has(DURATION) ? Repetition.UNLIMITED : DEFAULT_BYTES;
                  default -> DEFAULT_BYTES;
                });
  }

  static String nameOf(Values values) {
    return values
        .get(PATTERN)
        .orElseGet(
            () ->
                values.has(FILE)
                    ? FROM_FILE
                    : values.has(FROM) && values.has(TO) ? "flow" : values.require(PATTERN));
  }

  static void refuseUnless(Values values, Key<?> key, Predicate<String> suitsPattern) {
    String name = nameOf(values);
    if (values.has(key) && !suitsPattern.test(name)) {
      throw new InputException(
          values.location(key),
          "'%s' does not go with %s"
              .formatted(
                  key.name(), name.equals(FROM_FILE) ? "a file of flows" : "the pattern " + name));
    }
  }

  static TrafficPattern read(Values values, ScenarioPlan plan) {
    Predicate<String> hasEnds = Set.of("flow", "incast", "ping-pong")::contains;
    refuseUnless(values, FILE, FROM_FILE::equals);
    refuseUnless(values, SIZE, Predicate.not(FROM_FILE::equals));
    refuseUnless(values, HOSTS, hasEnds.or(FROM_FILE::equals).negate());
    refuseUnless(values, FROM, hasEnds);
    refuseUnless(values, TO, hasEnds);
    refuseUnless(values, DISTANCE, "shift"::equals);
    refuseUnless(values, LOAD, "uniform"::equals);
    refuseUnless(values, MESSAGES, Predicate.not(Set.of("allreduce", "uniform")::contains));
    refuseUnless(values, DURATION, Predicate.not(Set.of("allreduce", "all-to-all")::contains));
    TrafficPattern pattern = new TrafficPatternKeys(values, plan).pattern();
    if (values.has(MESSAGES) && (double) pattern.bytes() * values.require(MESSAGES) > MOST_BYTES) {
      throw new InputException(
          values.location(MESSAGES), "this is more than the limit of 10^18 bytes in all");
    }
    return pattern;
  }

  static Repetition repetition(Values values) {
    boolean isPingPong = nameOf(values).equals("ping-pong");
    long usual = values.has(DURATION) ? Repetition.UNLIMITED : isPingPong ? PING_PONG_MESSAGES : 1;
    return new Repetition(
        values.get(MESSAGES).map(Long::valueOf).orElse(usual),
        values.get(DURATION).map(Duration::toNanos).orElse(Repetition.UNLIMITED),
        isPingPong);
  }

  /** The cabled ports of the adapters that are named. */
  static List<PortRef> hostPorts(Located<String> text, ScenarioPlan plan) {
    List<PortRef> ports = plan.cabledPorts(text);
    Topology topology = plan.names().topology();
    for (PortRef port : ports) {
      if (topology.node(port).isSwitch()) {
        throw new InputException(
            text.location(),
            topology.node(port).name() + " is a switch, and traffic runs between hosts");
      }
    }
    return ports;
  }

  private TrafficPattern pattern() {
    return switch (nameOf(values)) {
      case "flow" -> flow();
      case "ping-pong" -> pingPong();
      case "permutation" -> TrafficPattern.permutation(hosts(), bytes);
      case "shift" -> shift(hosts());
      case "incast" -> incast();
      case "all-to-all" -> allToAll(hosts());
      case "allreduce" -> GraphPatterns.allreduce(hosts(), bytes);
      case "uniform" -> uniform();
      default -> TrafficPattern.of(FlowFile.read(values.require(FILE), plan));
    };
  }

  private TrafficPattern flow() {
    List<PortRef> all = values.has(FROM) && values.has(TO) ? List.of() : hosts();
    List<PortRef> from = named(FROM).orElseGet(() -> List.of(others(all, TO).get(0)));
    List<PortRef> to =
        named(TO).orElseGet(() -> List.of(others(all, FROM).get(others(all, FROM).size() - 1)));
    if (from.size() != to.size() && from.size() != 1 && to.size() != 1) {
      throw new InputException(
          values.location(TO),
          "'from' has %d ports and 'to' has %d; give as many of each, or one of either"
              .formatted(from.size(), to.size()));
    }
    int count = Math.max(from.size(), to.size());
    return pairs(
        from.size() == 1 ? Collections.nCopies(count, from.get(0)) : from,
        to.size() == 1 ? Collections.nCopies(count, to.get(0)) : to);
  }

  private TrafficPattern pingPong() {
    if (bytes > WorkRequest.MAX_BYTES) {
      throw new InputException(values.location(SIZE), "a ping-pong's message has at most 2GiB");
    }
    return flow();
  }

  private TrafficPattern incast() {
    PortRef receiver = named(TO).orElseGet(() -> others(hosts(), FROM)).get(0);
    if (named(TO).filter(ports -> ports.size() > 1).isPresent()) {
      throw new InputException(
          values.location(TO),
          "an incast has one receiver; name one port, as in " + plan.names().of(receiver));
    }
    List<PortRef> senders =
        named(FROM).orElseGet(this::hosts).stream().filter(port -> !port.equals(receiver)).toList();
    if (senders.isEmpty()) {
      throw new InputException(values.location(FROM), "nobody is left to send but the receiver");
    }
    return pairs(senders, Collections.nCopies(senders.size(), receiver));
  }

  private TrafficPattern pairs(List<PortRef> from, List<PortRef> to) {
    for (int i = 0; i < from.size(); i++) {
      if (from.get(i).equals(to.get(i))) {
        throw new InputException(
            values.location(TO), plan.names().of(to.get(i)) + " would send to itself");
      }
    }
    return TrafficPattern.pairs(from, to, bytes);
  }

  private TrafficPattern shift(List<PortRef> hosts) {
    int distance = values.get(DISTANCE).orElse(hosts.size() / 2);
    if (distance >= hosts.size()) {
      throw new InputException(
          values.location(DISTANCE),
          "among %d hosts a shift goes %d at most".formatted(hosts.size(), hosts.size() - 1));
    }
    return TrafficPattern.shift(hosts, distance, bytes);
  }

  private TrafficPattern allToAll(List<PortRef> hosts) {
    if (Math.pow(hosts.size(), 2) * (double) bytes > MOST_BYTES) {
      throw new InputException(
          values.location(SIZE), "this is more than the limit of 10^18 bytes in all");
    }
    return GraphPatterns.allToAll(hosts, bytes);
  }

  private TrafficPattern uniform() {
    double load = values.get(LOAD).orElse(DEFAULT_LOAD);
    if (load < 0.001) {
      throw new InputException(values.location(LOAD), "the load must be at least 0.1%");
    }
    return TrafficPattern.uniform(hosts(), bytes, load);
  }

  private Optional<List<PortRef>> named(Key<Located<String>> key) {
    return values.get(key).map(text -> hostPorts(text, plan));
  }

  /** The hosts that a key does not name. */
  private List<PortRef> others(List<PortRef> all, Key<Located<String>> key) {
    Set<PortRef> taken = new HashSet<>(named(key).orElse(List.of()));
    List<PortRef> rest = all.stream().filter(port -> !taken.contains(port)).toList();
    if (rest.isEmpty()) {
      throw new InputException(
          values.location(key), "'" + key.name() + "' leaves no host for the other end");
    }
    return rest;
  }

  private List<PortRef> hosts() {
    List<PortRef> hosts = named(HOSTS).orElseGet(plan::hostPorts);
    if (hosts.size() < 2) {
      throw new InputException(
          values.location(HOSTS), "traffic needs two hosts' ports with cables");
    }
    return hosts;
  }
}
