package dev.weft.session.analysis.check;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.Discovery;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.event.Progress;
import dev.weft.management.graph.ForwardingPath;
import dev.weft.management.graph.ForwardingPaths;
import dev.weft.management.mad.smp.PortState;
import dev.weft.topology.Lids;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows data from an end port to a LID, by every way that the switches may give it. */
public final class Tracer {
  /** One end of the link by which a packet leaves a node. */
  private record Gate(SubnetPort exit, boolean isOutbound) {
    SubnetPort port() {
      return isOutbound ? exit : exit.farEnd();
    }
  }

  private final SmpClient smp;
  private final SiteKnowledge site;
  private final SubnetPort from;
  private final int lid;
  private final Optional<SubnetPort> to;
  private final Consumer<Trace> then;

  private final WayReader tables;
  private final LiveGroups groups;

  /** The way that is shown: the first that fails, or else that of a packet that keeps its order. */
  private List<SubnetPort> exits = List.of();

  private @Nullable ForwardingPaths<SubnetPort> paths;

  /** {@code to} is the port that was meant, unless any that has the LID will do. */
  public Tracer(
      SmpClient smp,
      SiteKnowledge site,
      SubnetPort from,
      int lid,
      Optional<SubnetPort> to,
      Consumer<Trace> then) {
    this.smp = smp;
    this.site = site;
    this.from = from;
    this.lid = lid;
    this.to = to;
    this.then = then;
    tables = new WayReader(smp, lid, this::follow);
    groups = new LiveGroups(lid, node -> tables.entry(node).group);
  }

  /**
   * Discovers only what the static routes to some LIDs lead to, from the local port and from
   * wherever they pass. If that includes the first LID's port, it includes the whole way from there
   * to the others.
   */
  public static void discoverAlong(
      SmpClient smp, List<Integer> lids, Progress progress, Consumer<Optional<Subnet>> then) {
    Discovery.Scope alongRoutes =
        (node, read) -> {
          IntConsumer readExit =
              number -> {
                if (number >= 1 && number <= node.portCount()) {
                  read.accept(node.port(number));
                }
              };
          lids.forEach(lid -> WayReader.readLft(smp, node, lid, readExit, failure -> {}));
        };
    Discovery.run(smp, alongRoutes, progress, then);
  }

  public void start() {
    if (to.isPresent() && !Lids.isUnicast(lid)) {
      PortState state = to.get().state();
      end(
          state == PortState.ACTIVE ? Trace.Outcome.NO_ROUTE : Trace.Outcome.LINK_DOWN,
          site.place(to.get()) + " is " + state + ", and has no LID");
    } else {
      tables.start(from);
    }
  }

  private void follow() {
    paths = ForwardingPaths.follow(from, PortFacts.ACTIVE_LINKS, this::choices, this::isMeant);
    ForwardingPath<SubnetPort> path =
        paths
            .stray()
            .orElseGet(
                () ->
                    ForwardingPath.follow(
                        from, isMeant(from), PortFacts.ACTIVE_LINKS, this::steadyPort));
    exits = path.exits();
    SubnetNode node = path.last().node();
    switch (path.end()) {
      case ARRIVED -> deliver(path.last());
      case LOOP ->
          end(Trace.Outcome.LOOP, "the route to LID " + lid + " comes back to " + site.name(node));
      case LINK_DOWN -> examineLink(path.last());
      case NO_ROUTE ->
          tables
              .failure(node)
              .ifPresentOrElse(
                  failure -> giveUp(path.last(), failure),
                  () ->
                      end(Trace.Outcome.NO_ROUTE, site.name(node) + " has no route to LID " + lid));
    }
  }

  private int[] choices(SubnetPort entry) {
    IntStream live =
        tables.entry(entry.node()).chooses ? groups.livePorts(entry.node()) : IntStream.empty();
    return ForwardingPaths.choices(live, entry.number(), steadyPort(entry));
  }

  private int steadyPort(SubnetPort entry) {
    return groups.steadyPort(entry.node(), tables.entry(entry.node()).port);
  }

  private void examineLink(SubnetPort exit) {
    SubnetPort entry = exit.peer();
    if (!exit.hasBeenRead()) {
      end(Trace.Outcome.NO_ANSWER, site.place(exit) + " does not give its PortInfo");
    } else if (!exit.isActive()) {
      end(Trace.Outcome.LINK_DOWN, site.place(exit) + " is " + exit.state());
    } else if (entry == null) {
      end(Trace.Outcome.NO_ANSWER, "the node beyond " + site.place(exit) + " is silent");
    } else if (!entry.hasBeenRead()) {
      giveUp(entry, tables.failure(entry.node()).orElseThrow());
    } else {
      end(Trace.Outcome.LINK_DOWN, site.place(entry) + " is " + entry.state());
    }
  }

  private boolean isMeant(SubnetPort port) {
    return to.map(port::equals).orElse(port.answersTo(lid));
  }

  private void deliver(SubnetPort port) {
    if (isMeant(port)) {
      readKeys(from, sent -> readKeys(port, taken -> matchKeys(sent, port, taken)));
    } else {
      String owns = port.answersTo(lid) ? "has it too" : "does not have it";
      end(
          Trace.Outcome.NO_ROUTE,
          "LID " + lid + " is routed to " + site.place(port) + ", which " + owns);
    }
  }

  private void matchKeys(int[] sent, SubnetPort port, int[] taken) {
    int[] usable = IntStream.of(sent).filter(key -> PKeyTables.takes(taken, key)).toArray();
    if (usable.length > 0) {
      enforce(enforcers().iterator(), usable);
      return;
    }
    String sender = site.place(from) + " has " + PKeyTables.describe(sent);
    String receiver = site.place(port) + " has " + PKeyTables.describe(taken);
    end(
        Trace.Outcome.PARTITION_MISMATCH,
        "no partition joins them through a full member: " + sender + ", and " + receiver);
  }

  /** The ports on any way that check P_Keys; a link has one at each end. */
  private List<Gate> enforcers() {
    return requireNonNull(paths).exits().stream()
        .flatMap(exit -> Stream.of(new Gate(exit, true), new Gate(exit, false)))
        .filter(gate -> PortFacts.enforces(gate.port(), gate.isOutbound))
        .toList();
  }

  /** Narrows the keys down at each of them. */
  private void enforce(Iterator<Gate> gates, int[] keys) {
    if (!gates.hasNext()) {
      end(Trace.Outcome.DELIVERED, "");
      return;
    }
    Gate gate = gates.next();
    readKeys(
        gate.port(),
        held -> {
          int[] passed =
              IntStream.of(keys)
                  .filter(key -> PKeyTables.passes(held, key, gate.isOutbound))
                  .toArray();
          if (passed.length == 0) {
            List<SubnetPort> way = requireNonNull(paths).through(gate.exit);
            exits = way.subList(0, way.size() - (gate.isOutbound ? 1 : 0));
            end(
                Trace.Outcome.PARTITION_MISMATCH,
                site.place(gate.port()) + " stops " + PKeyTables.describe(keys));
          } else {
            enforce(gates, passed);
          }
        });
  }

  private void readKeys(SubnetPort port, Consumer<int[]> onKeys) {
    PKeyTables.read(smp, port, PKeyTables.ALL_BLOCKS, onKeys, failure -> giveUp(port, failure));
  }

  private void giveUp(SubnetPort port, SmpClient.Failure failure) {
    end(Trace.Outcome.NO_ANSWER, site.name(port.node()) + ": " + failure);
  }

  private void end(Trace.Outcome outcome, String cause) {
    List<Trace.Hop> hops = new ArrayList<>();

    SubnetPort entry = from;
    for (SubnetPort exit : exits) {
      boolean hasGroup = tables.entry(exit.node()).group.length > 0;

      List<NamedPort> choices =
          hasGroup
              ? IntStream.of(choices(entry)).mapToObj(exit.node()::port).map(site::place).toList()
              : List.of(site.place(exit));
      entry = exit.farEnd();
      hops.add(new Trace.Hop(site.place(exit), site.place(entry), site.rate(exit), choices));
    }
    then.accept(
        new Trace(
            hops,
            outcome,
            cause,
            tables.hasGroups()
                ? OptionalLong.of(requireNonNull(paths).count())
                : OptionalLong.empty()));
  }
}
