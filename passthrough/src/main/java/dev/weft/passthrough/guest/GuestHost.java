package dev.weft.passthrough.guest;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.passthrough.Errno;
import dev.weft.passthrough.sysfs.SysfsAdapter;
import dev.weft.simulator.LiveFabric;
import dev.weft.simulator.host.ipoib.InterfaceSettings;
import dev.weft.topology.EndPort;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortRef;
import java.io.Closeable;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A host that is kept for a guest, from before the guest boots until this is closed. */
public final class GuestHost implements Closeable {
  private final List<SysfsAdapter> hardware;
  private final LiveFabric fabric;
  private final Runnable onPowerLoss;
  private final List<GuestAdapter> adapters = new ArrayList<>();
  private @Nullable GuestMemory memory;
  private @Nullable DriverLink driver;
  private boolean isClosed;

  /** Ends the host's simulated software, or refuses a host that no guest can have. */
  public GuestHost(List<SysfsAdapter> hardware, LiveFabric fabric, Runnable onPowerLoss)
      throws ProtocolException {
    this.hardware = hardware;
    this.fabric = fabric;
    this.onPowerLoss = onPowerLoss;
    for (SysfsAdapter adapter : hardware) {
      String host = adapter.node().host();
      if (adapter.node().kind() != NodeKind.CA) {
        throw new ProtocolException(host + " is not a host, so Linux cannot run on it");
      }
      if (fabric.isLent(adapter.index())) {
        throw new ProtocolException(host + " runs a guest already");
      }
      if (!fabric.isOn(adapter.index())) {
        throw new ProtocolException(host + " is switched off");
      }
    }
    hardware.forEach(adapter -> fabric.vacate(adapter.index()));
  }

  /** What the guest is to be told before it boots. */
  public GuestSettings settings(int ticket) {
    List<GuestSettings.Address> addresses = new ArrayList<>();
    int position = 0;
    for (SysfsAdapter adapter : hardware) {
      for (EndPort port : adapter.node().endPorts()) {
        for (InterfaceSettings each :
            fabric.interfaces(new PortRef(adapter.index(), port.number()))) {
          addresses.add(
              new GuestSettings.Address(
                  position,
                  each.partition() | PartitionKeys.FULL,
                  each.address() + "/" + each.prefixLength()));
        }
        position++;
      }
    }
    Node first = hardware.get(0).node();
    return new GuestSettings(ticket, first.host(), first.guid(), addresses);
  }

  /** Answers the driver's probe, which came from the QEMU with this process id. */
  public void plug(int pid, Consumer<ByteBuffer> socket) throws IOException {
    if (driver != null) {
      throw new ProtocolException("the guest has its adapters already");
    }
    driver = new DriverLink(socket);
    if (!hardware.stream().allMatch(adapter -> fabric.isOn(adapter.index()))) {
      onPowerLoss.run();
      return;
    }
    try {
      memory = GuestMemory.ofProcess(pid);
    } catch (IOException e) {
      driver.reply(-Errno.EACCES);
      return;
    }
    // A program that started during the boot would keep the CM from the guest.
    hardware.forEach(adapter -> fabric.vacate(adapter.index()));
    for (SysfsAdapter adapter : hardware) {
      adapters.add(new GuestAdapter(adapters.size(), adapter, fabric, memory, driver, onPowerLoss));
    }
    driver.reply(0);
  }

  /**
   * Carries out a command of the driver's. Those that were on their way when this was closed are
   * dropped.
   */
  public void obey(GuestProtocol.Command command, ByteBuffer body) throws ProtocolException {
    if (isClosed) {
      return;
    }
    switch (command) {
      case POST_SEND -> queuePair(body.getInt()).postSend(body);
      case POST_RECV -> queuePair(body.getInt()).postReceive(body);
      case LOCAL_MAD -> adapter(body).port(body.getInt()).askAgent(readMad(body));
      default -> requireNonNull(driver).reply(call(command, body));
    }
  }

  /** The guest's connections vanish without a message, and the host's simulated software boots. */
  @Override
  public void close() throws IOException {
    if (isClosed) {
      return;
    }
    isClosed = true;
    adapters.forEach(GuestAdapter::close);
    hardware.forEach(adapter -> fabric.takeBack(adapter.index()));
    if (memory != null) {
      memory.close();
    }
  }

  private int call(GuestProtocol.Command command, ByteBuffer body) throws ProtocolException {
    switch (command) {
      case MODIFY_PORT -> {
        return adapter(body).port(body.getInt()).changeCapabilities(body.getInt(), body.getInt());
      }
      case MODIFY_QP -> {
        QpContext context = QpContext.read(body);
        return adapter(context.adapter()).modify(context) ? 0 : -Errno.EINVAL;
      }
      case MULTICAST -> {
        return setAttached(body);
      }
      case START -> adapter(body).start();
      case OPEN_MEMORY -> adapter(body).keys.registerAll(KeyTable.Grant.read(body));
      case DROP_KEY -> adapter(body).keys.drop(body.getInt());
      default -> throw new ProtocolException("a second probe");
    }
    return 0;
  }

  private int setAttached(ByteBuffer body) {
    GuestQp queuePair = find(body.getInt());
    boolean isAttached = body.getInt() != 0;
    if (queuePair instanceof UnreliableQp unreliable) {
      unreliable.setAttached(GuestProtocol.readGid(body), isAttached);
      return 0;
    }
    // One that has been reset is in no group.
    return isAttached ? -Errno.EINVAL : 0;
  }

  private GuestAdapter adapter(ByteBuffer body) throws ProtocolException {
    return adapter(body.getInt());
  }

  private GuestAdapter adapter(int index) throws ProtocolException {
    if (index < 0 || index >= adapters.size()) {
      throw new ProtocolException("there is no adapter " + index);
    }
    return adapters.get(index);
  }

  private GuestQp queuePair(int id) throws ProtocolException {
    GuestQp found = find(id);
    if (found == null) {
      throw new ProtocolException("there is no queue pair " + id);
    }
    return found;
  }

  private @Nullable GuestQp find(int id) {
    return adapters.stream()
        .map(adapter -> adapter.queuePair(id))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static Mad readMad(ByteBuffer body) {
    Mad mad = new Mad();
    body.get(mad.bytes());
    return mad;
  }
}
