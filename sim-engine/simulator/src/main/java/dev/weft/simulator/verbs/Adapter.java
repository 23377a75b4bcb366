package dev.weft.simulator.verbs;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.simulator.fabric.congestion.AdapterCongestion;
import dev.weft.simulator.fabric.device.PartitionGuard;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.fabric.device.QpEndpoint;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.LinkLayer;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The queue pairs and the registered memory of one end port. */
public final class Adapter implements QpEndpoint {
  /** The numbers from here up are for owners who choose their own. */
  public static final int FIRST_CHOSEN_QP = 0x80_0000;

  static final int MULTICAST_QP = 0xFF_FFFF;
  private static final int FIRST_QP = 0x40;

  final Port port;

  /** The port's own, since the ports of one device take their packets in no fixed order. */
  final LinkLayer link;

  private final Int2ObjectMap<QueuePair> queuePairs = new Int2ObjectLinkedOpenHashMap<>(2);
  private final Int2ObjectMap<Registration> regionsByKey = new Int2ObjectOpenHashMap<>(2);

  /** Packets come in runs for one queue pair. */
  private @Nullable QueuePair recent;

  private int lastNumber = FIRST_QP - 1;
  private int lastKey;
  int deregistrations;
  final AdapterTimers alarms;
  final HostCosts costs;
  private @Nullable CongestionNotifier notifier;

  public Adapter(Port endPort) {
    port = endPort;
    link = endPort.link();
    alarms = new AdapterTimers(link);
    costs = HostCosts.of(endPort.device().parameters());
    endPort.device().attach(endPort, this);
  }

  public Port port() {
    return port;
  }

  /** A reliable queue pair, which does nothing until it is connected. */
  public ConnectedQueuePair newConnected(ConnectedQueuePair.Listener listener) {
    return newConnected(freeNumber(), listener);
  }

  public ConnectedQueuePair newConnected(int number, ConnectedQueuePair.Listener listener) {
    return add(new ConnectedQueuePair(this, number, listener));
  }

  /** A datagram queue pair, which takes only packets with its Q_Key and of its partition. */
  public DatagramQueuePair newDatagram(int partitionKey, int queueKey) {
    return newDatagram(freeNumber(), partitionKey, queueKey);
  }

  public DatagramQueuePair newDatagram(int number, int partitionKey, int queueKey) {
    return add(new DatagramQueuePair(this, number, partitionKey, queueKey));
  }

  /** Opens memory to RDMA by any connected peer that has the returned key. */
  public int register(MemoryRegion memory) {
    register(++lastKey, new Registration(memory, 0, RemoteAccess.FULL));
    return lastKey;
  }

  /**
   * For an owner who chooses its keys. It should set their top bit, to keep clear of the others.
   */
  public void register(int key, Registration registration) {
    regionsByKey.put(key, registration);
  }

  public void deregister(int key) {
    regionsByKey.remove(key);
    deregistrations++;
  }

  @Override
  public void receive(DataPacket packet) {
    if (packet.isMulticast()) {
      queuePairs.values().forEach(queuePair -> queuePair.receive(packet));
      return;
    }
    if (recent == null || recent.number() != packet.destinationQp) {
      recent = queuePairs.get(packet.destinationQp);
    }
    if (recent != null) {
      recent.receive(packet);
    }
  }

  @Override
  public long warm(int depth) {
    return depth == 0 || recent == null ? lastKey : recent.warm(depth - 1);
  }

  @Override
  public void forgetAll() {
    List<QueuePair> all = List.copyOf(queuePairs.values());
    queuePairs.clear();
    recent = null;
    regionsByKey.clear();
    lastNumber = FIRST_QP - 1;
    all.forEach(queuePair -> queuePair.shutDown(WorkRequest.Status.POWER_LOST));
  }

  @Nullable Registration registration(int key) {
    return regionsByKey.get(key);
  }

  void remove(QueuePair queuePair) {
    queuePairs.remove(queuePair.number(), queuePair);
    recent = null;
  }

  long warmToSend(int depth) {
    return depth == 0 ? lastKey : port.warm();
  }

  DataPacket newPacket(int tag) {
    DataPacket packet = link.newPacket();
    packet.tag = tag;
    return packet;
  }

  void send(DataPacket packet) {
    port.send(packet);
  }

  /** Sends a packet as soon as congestion control lets its queue pair. */
  void sendPaced(DataPacket packet, QueuePair from) {
    AdapterCongestion control = port.congestionControl();
    if (control != null) {
      control.pace(packet, from.throttle());
    }
    port.send(packet);
  }

  CongestionNotifier notifier() {
    notifier = notifier == null ? new CongestionNotifier(this) : notifier;
    return notifier;
  }

  /** Checks a packet against a queue pair's P_Key. The port counts and reports a mismatch. */
  boolean admits(DataPacket packet, int partitionKey) {
    if (PartitionKeys.canTalk(partitionKey, packet.partitionKey)) {
      return true;
    }
    PartitionGuard.reportBadPartitionKey(port, packet);
    return false;
  }

  /** Calls software as soon as it could have seen a completion. */
  void tell(Runnable news) {
    link.software(costs.completionPs(), news);
  }

  private <T extends QueuePair> T add(T queuePair) {
    if (queuePairs.putIfAbsent(queuePair.number(), queuePair) != null) {
      throw new IllegalArgumentException("queue pair " + queuePair.number() + " exists");
    }
    return queuePair;
  }

  private int freeNumber() {
    do {
      lastNumber = lastNumber + 1 == FIRST_CHOSEN_QP ? FIRST_QP : lastNumber + 1;
    } while (queuePairs.containsKey(lastNumber));
    return lastNumber;
  }
}
