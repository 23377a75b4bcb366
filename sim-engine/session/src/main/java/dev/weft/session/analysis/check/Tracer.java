package dev.weft.session.analysis.check;

import dev.weft.management.discovery.Discovery;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.event.Progress;
import dev.weft.management.graph.ForwardingPath;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Lft;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.topology.Lids;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Follows data from an end port to a LID, reading one LFT block of each switch on the way. */
public final class Tracer {
  private final SmpClient smp;
  private final SiteKnowledge site;
  private final SubnetPort from;
  private final int lid;
  private final Optional<SubnetPort> to;
  private final Consumer<Trace> then;

  /** The LFT entries for the LID that have been read so far. */
  private final Map<SubnetNode, Integer> entries = new HashMap<>();

  private List<SubnetPort> exits = List.of();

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
  }

  /**
   * Discovers only what the routes to some LIDs lead to, from the local port and from wherever they
   * pass. If that includes the first LID's port, it includes the whole way from there to the
   * others.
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
          lids.forEach(lid -> lookUp(smp, node, lid, readExit, failure -> {}));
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
      follow();
    }
  }

  /** Follows the route as far as it is known, and starts again after each thing that it reads. */
  private void follow() {
    ForwardingPath<SubnetPort> path =
        ForwardingPath.follow(
            from,
            isMeant(from),
            PortFacts.ACTIVE_LINKS,
            at -> entries.getOrDefault(at.node(), Lft.NO_ROUTE));
    exits = path.exits();
    SubnetNode node = path.last().node();
    switch (path.end()) {
      case ARRIVED -> deliver(path.last());
      case LOOP ->
          end(Trace.Outcome.LOOP, "the route to LID " + lid + " comes back to " + site.name(node));
      case LINK_DOWN -> examineLink(path.last());
      case NO_ROUTE -> {
        if (entries.containsKey(node)) {
          end(Trace.Outcome.NO_ROUTE, site.name(node) + " has no route to LID " + lid);
        } else {
          lookUp(
              smp,
              node,
              lid,
              number -> {
                entries.put(node, number);
                follow();
              },
              failure -> giveUp(path.last(), failure));
        }
      }
    }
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
      smp.get(
          entry.route(),
          Attribute.PORT_INFO,
          entry.modifier(),
          info -> {
            entry.update(info);
            follow();
          },
          failure -> giveUp(entry, failure));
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
      enforce(0, usable);
      return;
    }
    String sender = site.place(from) + " has " + PKeyTables.describe(sent);
    String receiver = site.place(port) + " has " + PKeyTables.describe(taken);
    end(
        Trace.Outcome.PARTITION_MISMATCH,
        "no partition joins them through a full member: " + sender + ", and " + receiver);
  }

  /** Narrows the keys down at each port on the way; a link has one at each end. */
  private void enforce(int step, int[] keys) {
    if (step == 2 * exits.size()) {
      end(Trace.Outcome.DELIVERED, "");
      return;
    }
    boolean isOutbound = step % 2 == 0;
    SubnetPort port = isOutbound ? exits.get(step / 2) : exits.get(step / 2).farEnd();
    if (!PortFacts.enforces(port, isOutbound)) {
      enforce(step + 1, keys);
      return;
    }
    readKeys(
        port,
        held -> {
          int[] passed =
              IntStream.of(keys).filter(key -> PKeyTables.passes(held, key, isOutbound)).toArray();
          if (passed.length == 0) {
            exits = exits.subList(0, (step + 1) / 2);
            end(
                Trace.Outcome.PARTITION_MISMATCH,
                site.place(port) + " stops " + PKeyTables.describe(keys));
          } else {
            enforce(step + 1, passed);
          }
        });
  }

  private void readKeys(SubnetPort port, Consumer<int[]> onKeys) {
    PKeyTables.read(smp, port, PKeyTables.ALL_BLOCKS, onKeys, failure -> giveUp(port, failure));
  }

  private static void lookUp(
      SmpClient smp,
      SubnetNode node,
      int lid,
      IntConsumer onPort,
      Consumer<SmpClient.Failure> onFailure) {
    if (lid > node.switchInfo().get(SwitchInfo.LINEAR_TOP)) {
      onPort.accept(Lft.NO_ROUTE);
      return;
    }
    smp.get(
        node.route(),
        Attribute.LINEAR_FORWARDING_TABLE,
        lid / Lft.BLOCK_LIDS,
        block -> onPort.accept((int) block.get(TableBlocks.OUTPUT_PORTS, lid % Lft.BLOCK_LIDS)),
        onFailure);
  }

  private void giveUp(SubnetPort port, SmpClient.Failure failure) {
    end(Trace.Outcome.NO_ANSWER, site.name(port.node()) + ": " + failure);
  }

  private void end(Trace.Outcome outcome, String cause) {
    List<Trace.Hop> hops = new ArrayList<>();
    for (SubnetPort exit : exits) {
      hops.add(new Trace.Hop(site.place(exit), site.place(exit.farEnd()), site.rate(exit)));
    }
    then.accept(new Trace(hops, outcome, cause));
  }
}
