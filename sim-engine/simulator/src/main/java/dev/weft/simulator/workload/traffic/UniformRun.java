package dev.weft.simulator.workload.traffic;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.kernel.PerShard;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.kernel.Scheduler;
import dev.weft.simulator.verbs.AddressVector;
import dev.weft.simulator.verbs.DatagramQueuePair;
import dev.weft.topology.PortRef;
import dev.weft.topology.text.Units;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A uniform load as it runs. Each host is one flow, which fails if any of its datagrams is lost.
 */
final class UniformRun {
  private static final int QUEUE_KEY = 0x1111_1111;
  private static final long SENDING_POLL_NS = TimeUnit.MICROSECONDS.toNanos(20);
  private static final long DRAINING_POLL_NS = 250;

  /** Nothing says that a datagram is lost, except that none has arrived for this long. */
  private static final long LOST_AFTER_PS = 100 * Picos.MILLISECOND;

  private final TrafficStep step;
  private final HostContext context;
  private final long bytesEach;
  private final long startPs;
  private final Runnable release;
  private final List<DatagramQueuePair> queuePairs = new ArrayList<>();
  private final List<DatagramSender> senders = new ArrayList<>();
  private final PerShard<Int2LongOpenHashMap> deliveredBySourceLid =
      new PerShard<>(Int2LongOpenHashMap::new);
  private final Map<PortRef, FlowRoles> roles = new HashMap<>();
  private final List<Runnable> unlistings = new ArrayList<>();
  private int mtu;
  private int sendersDone;
  private long seenBytes;
  private long seenPs;
  private boolean isOver;

  /**
   * The links' usage when the datagrams stopped arriving, which is long before they count as lost.
   */
  private @Nullable LinkUsage untilLull;

  UniformRun(TrafficStep step, long bytesEach) {
    this.step = step;
    this.bytesEach = bytesEach;
    context = step.context;
    startPs = context.nowPs();
    seenPs = startPs;
    release = step.hold();
  }

  void start(List<PortRef> hosts, double load) {
    mtu = step.paths.mtuAmong(Set.copyOf(hosts));
    step.noteMtu(mtu);
    List<PortRef> members = new ArrayList<>();
    List<DatagramQueuePair.Destination> destinations = new ArrayList<>();
    for (PortRef host : hosts) {
      step.noteStart();
      roles.put(
          host,
          new FlowRoles(
              new FlowRoles.Identity(Optional.of(step.workload.name()), host, Optional.empty())));
      Optional<AddressVector> route = step.paths.towards(host, mtu);
      if (route.isPresent()) {
        members.add(host);
        destinations.add(open(host, route.get()));
      } else {
        fail(host, "has no LID, or is not in the partition", 0, startPs);
      }
    }
    if (members.size() == 1) {
      fail(members.get(0), "has nobody to send to", 0, startPs);
    }
    for (int i = 0; i < members.size() && members.size() > 1; i++) {
      senders.add(
          new DatagramSender(
              context.hostPort(members.get(i)).port(),
              queuePairs.get(i),
              destinations,
              i,
              new DatagramSender.Offer(bytesEach, step.workload.repetition(), load),
              this::noteSenderDone));
    }
    senders.forEach(DatagramSender::start);
    pollWhileSending();
  }

  private DatagramQueuePair.Destination open(PortRef host, AddressVector route) {
    DatagramQueuePair queuePair =
        context.hostPort(host).adapter().newDatagram(route.partitionKey(), QUEUE_KEY);
    queuePair.measureWith(this::notePacket);
    queuePair.tagWith(step.span.tag);
    queuePairs.add(queuePair);
    unlistings.add(
        step.traffic.congestion.flows.addDatagrams(
            step.span.tag,
            route.sourceLid(),
            new FlowDirectory.Sender(requireNonNull(roles.get(host)), host)));
    return new DatagramQueuePair.Destination(
        route, queuePair.number(), QUEUE_KEY, Optional.empty());
  }

  private void notePacket(Scheduler at, DataPacket packet) {
    deliveredBySourceLid.of(at).addTo(packet.sourceLid, packet.payloadBytes());
    step.noteDatagram(at, packet);
  }

  private void noteSenderDone() {
    if (++sendersDone == senders.size() && !isOver) {
      pollWhileDraining(context.nowNs());
    }
  }

  private void pollWhileSending() {
    if (senders.isEmpty() || (sendersDone < senders.size() && hasLongBeenStill())) {
      end();
    } else if (sendersDone < senders.size()) {
      context.after(Math.max(SENDING_POLL_NS, step.ageNs() / 16), this::pollWhileSending);
    }
  }

  private void pollWhileDraining(long sinceNs) {
    if (step.deliveredBytes() >= sentBytes()) {
      end();
    } else if (hasLongBeenStill()) {
      step.settleUsage(untilLull == null ? step.usage() : untilLull);
      end();
    } else {
      if (untilLull == null && seenPs < context.nowPs()) {
        untilLull = step.usage();
      }
      context.after(
          Math.max(DRAINING_POLL_NS, (context.nowNs() - sinceNs) / 16),
          () -> pollWhileDraining(sinceNs));
    }
  }

  private boolean hasLongBeenStill() {
    long bytes = step.deliveredBytes() + sentBytes();
    if (bytes != seenBytes || senders.stream().anyMatch(DatagramSender::isPausing)) {
      seenBytes = bytes;
      seenPs = context.nowPs();
      untilLull = null;
    }
    return context.nowPs() - seenPs >= LOST_AFTER_PS;
  }

  private long sentBytes() {
    return senders.stream().mapToLong(DatagramSender::sentBytes).sum();
  }

  private void end() {
    isOver = true;
    unlistings.forEach(Runnable::run);
    queuePairs.forEach(DatagramQueuePair::close);
    if (step.deliveredBytes() < sentBytes()) {
      step.noteLoss(sentBytes() - step.deliveredBytes());
    }
    List<Int2LongOpenHashMap> shares = deliveredBySourceLid.all();
    // Hosts of different subnets may have one LID, and then share the blame.
    Int2LongOpenHashMap sendersByLid = new Int2LongOpenHashMap();
    senders.forEach(sender -> sendersByLid.addTo(sender.lid(), 1));
    for (DatagramSender sender : senders) {
      long delivered =
          shares.stream().mapToLong(share -> share.get(sender.lid())).sum()
              / sendersByLid.get(sender.lid());
      long endPs = sender.isDone() ? sender.lastSentPs() : context.nowPs();
      if (!sender.hasSentAll()) {
        fail(sender.place(), "could not send all its datagrams", delivered, endPs);
      } else if (delivered < sender.sentBytes()) {
        fail(
            sender.place(),
            "lost %s of its datagrams".formatted(Units.bytes(sender.sentBytes() - delivered)),
            delivered,
            endPs);
      } else {
        step.noteCompletion(sender.sentBytes(), endPs - startPs);
        record(sender.place(), sender.sentBytes(), endPs, Optional.empty());
      }
    }
    release.run();
  }

  private void fail(PortRef host, String why, long deliveredBytes, long endPs) {
    step.noteFailure(context.topology().name(host) + " " + why, deliveredBytes, startPs, endPs);
    record(host, deliveredBytes, endPs, Optional.of(why));
  }

  private void record(PortRef host, long bytes, long endPs, Optional<String> failure) {
    FlowRoles own = requireNonNull(roles.get(host));
    step.traffic.recorder.ifPresent(
        recorder ->
            recorder.accept(
                new FlowRecord(
                    step.workload.name(),
                    host,
                    Optional.empty(),
                    bytes,
                    (bytes + mtu - 1) / mtu,
                    startPs,
                    endPs,
                    failure,
                    0,
                    own.isCause(),
                    own.isVictim())));
  }
}
