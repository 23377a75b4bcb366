package dev.weft.passthrough.guest;

import dev.weft.passthrough.sysfs.SysfsAdapter;
import dev.weft.simulator.LiveFabric;
import dev.weft.topology.PortRef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One adapter of a guest's, with its ports, keys and queue pairs. */
final class GuestAdapter {
  final int index;
  final LiveFabric fabric;
  final DriverLink driver;
  final Runnable onPowerLoss;
  final KeyTable keys;

  private final List<GuestPort> ports;
  private final Map<Integer, GuestQp> queuePairs = new HashMap<>();
  private boolean isStarted;

  /** Takes the adapter's ports, and announces them. */
  GuestAdapter(
      int index,
      SysfsAdapter adapter,
      LiveFabric fabric,
      GuestMemory memory,
      DriverLink driver,
      Runnable onPowerLoss) {
    this.index = index;
    this.fabric = fabric;
    this.driver = driver;
    this.onPowerLoss = onPowerLoss;
    ports =
        adapter.node().endPorts().stream()
            .map(port -> new GuestPort(this, new PortRef(adapter.index(), port.number())))
            .toList();
    keys = new KeyTable(memory, ports.stream().map(GuestPort::adapter).toList());
    driver.announce(adapter);
    ports.forEach(port -> port.announce(0));
  }

  /** Linux takes no event of a device that it is still registering. */
  void start() {
    isStarted = true;
    ports.forEach(GuestPort::followPort);
  }

  boolean isStarted() {
    return isStarted;
  }

  GuestPort port(int number) {
    return ports.get(number - 1);
  }

  @Nullable GuestQp queuePair(int id) {
    return queuePairs.get(id);
  }

  /** Returns false if the queue pair has failed meanwhile. */
  boolean modify(QpContext context) {
    if (context.state() != GuestProtocol.QPS_RESET) {
      return queuePairs.computeIfAbsent(context.id(), id -> create(context)).modify(context);
    }
    GuestQp gone = queuePairs.remove(context.id());
    if (gone != null) {
      gone.forget();
    }
    return true;
  }

  void renewPartitionKeys() {
    for (GuestQp queuePair : queuePairs.values()) {
      if (queuePair instanceof UnreliableQp unreliable) {
        unreliable.renew();
      }
    }
  }

  void close() {
    queuePairs.values().forEach(GuestQp::forget);
    ports.forEach(GuestPort::close);
  }

  private GuestQp create(QpContext context) {
    // One that goes straight to the error state has no port.
    GuestPort port = port(Math.max(1, context.port()));
    return switch (context.type()) {
      case GuestProtocol.QPT_SMI, GuestProtocol.QPT_GSI ->
          new ManagementQp(context, port, keys, driver);
      case GuestProtocol.QPT_RC -> new ReliableQp(context, port, keys, driver);
      default -> new UnreliableQp(context, port, keys, driver);
    };
  }
}
