package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.fabric.Devices;
import dev.weft.simulator.fabric.device.AdaptiveRouter;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.fabric.link.BackPressure;
import dev.weft.simulator.fabric.link.LinkLayer;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.kernel.Picos;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Looks at the lanes' queues now and then while traffic runs, and finds which flows cause
 * congestion and which only suffer.
 */
final class CongestionWatch {
  private static final int LISTED = 10;

  /** The pause between looks grows from the first to the second as the latest step ages. */
  private static final long LEAST_PAUSE_NS = TimeUnit.MICROSECONDS.toNanos(20);

  private static final long USUAL_PAUSE_NS = TimeUnit.MICROSECONDS.toNanos(200);

  /** It grows up to this while nothing is delivered. */
  private static final long IDLE_PAUSE_NS = TimeUnit.HOURS.toNanos(1);

  /** A link is full if it sends for this share of the time that so many bytes take. */
  private static final double FULL = 0.95;

  private static final int TRIAL_BYTES = 64 * 1024;
  private static final int TRAINS_PER_LOOK = 16;

  /** With trains, the pause is at least this part of the latest step's age. */
  private static final int LOOKS_PER_AGE = 64;

  private record Sighting(BackPressure.Waiting packet, FlowDirectory.Sender sender) {}

  final FlowDirectory flows;
  private final HostContext context;
  private final Devices devices;
  private final Supplier<OptionalLong> delivered;
  private final List<LinkLayer> hostLinks;
  private final Map<PortRef, CongestionRoot> roots = new HashMap<>();
  private long stepStartNs;
  private long lastLookNs;
  private long dueNs = Long.MAX_VALUE;
  private long lastDelivered;

  /** {@code delivered} gives the bytes of all traffic so far, or nothing while none runs. */
  CongestionWatch(HostContext context, Devices devices, Supplier<OptionalLong> delivered) {
    this.context = context;
    this.devices = devices;
    this.delivered = delivered;
    List<Node> nodes = context.topology().nodes();
    List<Port> hosts =
        IntStream.range(0, nodes.size())
            .filter(node -> !nodes.get(node).isSwitch())
            .boxed()
            .flatMap(this::portsOf)
            .toList();
    hostLinks = hosts.stream().map(Port::link).toList();
    flows = new FlowDirectory(hosts);
  }

  void noteStepStart() {
    stepStartNs = context.nowNs();
    lookWithin(LEAST_PAUSE_NS);
  }

  void noteFlowStart() {
    lookWithin(usualPauseNs());
  }

  /** Those that were congested for longest. */
  List<CongestedLink> report() {
    return roots.values().stream()
        .sorted(
            Comparator.<CongestionRoot>comparingLong(root -> -root.durationNs)
                .thenComparing(root -> root.port))
        .limit(LISTED)
        .map(root -> root.report(context.topology()))
        .toList();
  }

  /**
   * Queues change no faster than trains pass. In a large incast, a look also costs far more than
   * the few trains that move between two.
   */
  private long usualPauseNs() {
    long trainPs = context.trains().trainPs();
    long ofAgeNs = trainPs == 0 ? 0 : (context.nowNs() - stepStartNs) / LOOKS_PER_AGE;
    return Math.max(
        Math.max(USUAL_PAUSE_NS, ofAgeNs), TRAINS_PER_LOOK * trainPs / Picos.NANOSECOND);
  }

  private void lookWithin(long pauseNs) {
    long nowNs = context.nowNs();
    if (nowNs + pauseNs < dueNs) {
      lastLookNs = dueNs == Long.MAX_VALUE ? nowNs : lastLookNs;
      dueNs = nowNs + pauseNs;
      context.after(pauseNs, this::look);
    }
  }

  private void look() {
    long nowNs = context.nowNs();
    if (nowNs != dueNs) {
      return;
    }
    dueNs = Long.MAX_VALUE;
    long sinceNs = nowNs - lastLookNs;
    OptionalLong bytes = delivered.get();
    if (bytes.isEmpty()) {
      return;
    }
    if (bytes.getAsLong() == lastDelivered) {
      lookWithin(Math.min(IDLE_PAUSE_NS, Math.max(LEAST_PAUSE_NS, 2 * sinceNs)));
      return;
    }
    lastDelivered = bytes.getAsLong();
    BackPressure.trace(hostLinks, node -> portsOf(node).map(Port::link).toList())
        .forEach((link, waiting) -> suspect(link, waiting, Math.min(sinceNs, usualPauseNs())));
    lookWithin(Math.min(usualPauseNs(), Math.max(LEAST_PAUSE_NS, (nowNs - stepStartNs) / 4)));
  }

  /** One flow alone is only as fast as its slowest link, which is no congestion. */
  private void suspect(LinkLayer link, List<BackPressure.Waiting> waiting, long forNs) {
    List<Sighting> seen =
        waiting.stream()
            .flatMap(
                packet -> flows.find(packet).map(sender -> new Sighting(packet, sender)).stream())
            .toList();
    if (seen.stream().allMatch(each -> each.sender.flow().equals(seen.get(0).sender.flow()))) {
      return;
    }
    long lookNs = context.nowNs();
    // A port that waits for a slow host is as full as it can be.
    boolean isToHost =
        farEnd(link.place()).filter(far -> !context.topology().node(far).isSwitch()).isPresent();
    LongSupplier usedPs = () -> link.busyPs() + (isToHost ? link.stalledPs() : 0);
    long beforePs = usedPs.getAsLong();
    long trialNs =
        1 + link.wirePs((long) TRIAL_BYTES * context.trains().length()) / Picos.NANOSECOND;
    context.after(
        trialNs,
        () -> {
          if ((double) (usedPs.getAsLong() - beforePs)
              >= FULL * (double) trialNs * Picos.NANOSECOND) {
            farEnd(link.place())
                .map(
                    far ->
                        roots.computeIfAbsent(link.place(), port -> new CongestionRoot(port, far)))
                .ifPresent(root -> blame(root, seen, lookNs, forNs));
          }
        });
  }

  private void blame(CongestionRoot root, List<Sighting> seen, long lookNs, long forNs) {
    root.durationNs += forNs;
    for (Sighting each : seen) {
      BackPressure.Waiting packet = each.packet;
      Optional<PortRef> far = farEnd(packet.at());
      FlowRoles.Role role = far.flatMap(cabled -> each.sender.flow().at(root.port)).orElse(null);
      if (role == null) {
        continue;
      }
      boolean crosses =
          role.isCause
              || packet.linksToRoot() == 0
              || (role.clearedLid != packet.destinationLid() && canCross(each, root.port));
      role.clearedLid = packet.destinationLid();
      if (packet.linksToRoot() < role.linksToRoot) {
        role.linksToRoot = packet.linksToRoot();
        role.heldAt = List.of(packet.at(), far.orElseThrow());
      }
      root.note(role, crosses, lookNs, forNs);
    }
  }

  /**
   * Whether any of the ways that the switches give a flow leaves by this port. A look may miss the
   * flow there.
   */
  private boolean canCross(Sighting sighting, PortRef root) {
    IntSet visited = new IntOpenHashSet();
    Deque<PortRef> exits = new ArrayDeque<>(List.of(sighting.sender.port()));
    while (!exits.isEmpty()) {
      PortRef exit = exits.pop();
      if (exit.equals(root)) {
        return true;
      }
      farEnd(exit)
          .map(PortRef::node)
          .filter(node -> devices.device(node).isSwitch() && visited.add((int) node))
          .ifPresent(
              node ->
                  outputs(devices.device(node), sighting.packet)
                      .forEach(port -> exits.push(new PortRef(node, port))));
    }
    return false;
  }

  private static IntStream outputs(Device device, BackPressure.Waiting packet) {
    int lid = packet.destinationLid();
    AdaptiveRouter router = device.adaptiveRouting().orElse(null);
    if (router == null) {
      return IntStream.of(device.crossbar().outputPort(lid));
    }
    return IntStream.concat(
        IntStream.of(router.steadyPort(lid)),
        router.isAdaptive(packet.serviceLevel()) ? router.livePorts(lid) : IntStream.empty());
  }

  private Optional<PortRef> farEnd(PortRef port) {
    return devices.cabling().at(port).map(link -> link.otherEnd(port));
  }

  private Stream<Port> portsOf(int node) {
    return IntStream.rangeClosed(1, context.topology().nodes().get(node).portCount())
        .mapToObj(devices.device(node)::port);
  }
}
