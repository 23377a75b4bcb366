package dev.weft.simulator.pcap;

import dev.weft.simulator.fabric.link.WirePacket;
import dev.weft.simulator.kernel.PerShard;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.kernel.Scheduler;
import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Takes packets off the links, and passes on those of all shards in the order of their times. */
public final class PcapRecorder implements WirePacket.Tap {
  private static final long GATHERING_PS = 2 * Picos.MICROSECOND;
  private static final Comparator<WirePacket> IN_ORDER =
      Comparator.comparingLong(WirePacket::timePs).thenComparing(WirePacket::port);

  private final Set<PortRef> ports;
  private final Consumer<List<WirePacket>> receiver;
  private final PerShard<List<WirePacket>> seen = new PerShard<>(ArrayList::new);
  private final List<WirePacket> gathered = new ArrayList<>();
  private boolean isStopped;

  /**
   * @param ports those at which an analyser sits, and sees both directions. With none, every packet
   *     is taken once, as it leaves the port that it begins at.
   * @param receiver must not keep the list
   */
  public PcapRecorder(Set<PortRef> ports, Consumer<List<WirePacket>> receiver) {
    this.ports = ports;
    this.receiver = receiver;
  }

  @Override
  public boolean wants(PortRef from, PortRef to, boolean beginsHere) {
    return !isStopped
        && (ports.isEmpty() ? beginsHere : ports.contains(from) || ports.contains(to));
  }

  @Override
  public void see(Scheduler sender, WirePacket packet) {
    List<WirePacket> list = seen.of(sender);
    if (list.isEmpty()) {
      sender.software(GATHERING_PS, () -> pass(sender.nowPs()));
    }
    list.add(packet);
  }

  /** Passes on what is left, and takes no more. */
  public void stop() {
    isStopped = true;
    pass(Long.MAX_VALUE);
  }

  /** A packet may be booked to leave later than it is seen, and others may yet leave before it. */
  private void pass(long beforePs) {
    for (List<WirePacket> list : seen.all()) {
      gathered.addAll(list);
      list.clear();
    }
    gathered.sort(IN_ORDER);
    long count = gathered.stream().takeWhile(packet -> packet.timePs() < beforePs).count();
    List<WirePacket> due = gathered.subList(0, (int) count);
    receiver.accept(due);
    due.clear();
  }
}
