package dev.weft.simulator.fabric.device;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Notice;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.DataPlane;
import dev.weft.simulator.fabric.link.LinkLayer;
import dev.weft.simulator.fabric.link.ReceiveSide;
import dev.weft.simulator.fabric.model.Parameter;
import dev.weft.simulator.fabric.model.Parameters;
import dev.weft.simulator.kernel.Pool;
import dev.weft.simulator.kernel.Scheduler;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A switch, channel adapter or router: its ports, and the registers that its agent works on. */
public final class Device {

  /** The programs on an end port. */
  public interface Software {
    /** Returns false if no program wants the MAD. */
    boolean take(Mad mad);

    /** The subnet manager asks for all that was registered with its SA to be registered again. */
    void reregister();

    /** A Set has changed whether the port is Active, or the LID of an Active one. */
    void followPort();
  }

  /** A management agent in the device's firmware. */
  public interface Agent {
    /** Turns a request into its response, or returns false if it is for software on the port. */
    boolean answer(Mad request, Port arrival);
  }

  final DeviceContext context;
  private final Node node;
  private final Parameters parameters;
  private final Scheduler scheduler;
  private final SplittableRandom random;
  private final Pool<MadPacket> pool;

  private final int firstPort;
  private final Port[] ports;
  private final @Nullable Crossbar crossbar;
  private final MadDelivery delivery;
  private final SmpRouter smpRouter;
  private final DataDelivery[] dataDeliveries;
  private final @Nullable DataRouter dataRouter;
  private final Map<Integer, Struct> guidTables = new HashMap<>();
  private final FactoryPorts factory;
  private @Nullable MadFaults faults;
  private boolean isOn;
  private int boots;

  /** A device that is switched off. {@code uses2x} tells whether any of its links is 2x wide. */
  public Device(int index, Node node, boolean uses2x, Scheduler scheduler, DeviceContext context) {
    this.node = node;
    this.context = context;
    parameters = context.model.ofNode(index);
    this.scheduler = scheduler;
    random = context.randomOf(index);
    pool = context.packets;

    crossbar = node.isSwitch() ? new Crossbar(FactorySettings.switchInfo(node)) : null;
    firstPort = node.isSwitch() ? 0 : 1;
    ports = new Port[node.portCount() + 1];
    factory = context.factoryPortsOf(node, FactorySettings.abilities(node, uses2x));
    delivery = new MadDelivery(this, context);
    smpRouter = new SmpRouter(this, delivery);
    int inputs = node.isSwitch() ? ports.length : 1;
    // In one array, so that a manager's walk along the ports is one through memory.
    Struct registers = new Struct((ports.length - firstPort) * Smp.DATA_BYTES);
    for (int number = firstPort; number < ports.length; number++) {
      Struct info = registers.slice((number - firstPort) * Smp.DATA_BYTES, Smp.DATA_BYTES);
      LinkLayer link = new LinkLayer(scheduler, new PortRef(index, number), inputs, context.plane);
      ports[number] = new Port(this, link, factory.write(info, node, number));
    }
    dataDeliveries = new DataDelivery[node.isSwitch() ? 1 : node.portCount()];
    Arrays.setAll(dataDeliveries, i -> new DataDelivery(ports[firstPort + i], delivery));
    dataRouter = crossbar == null ? null : new DataRouter(this, crossbar, dataDeliveries[0], ports);
    for (int number = firstPort; number < ports.length; number++) {
      ReceiveSide inlet = ports[number].link().inlet();
      inlet.deliverTo(dataRouter == null ? dataDeliveryAt(number) : dataRouter);
    }
  }

  public boolean isOn() {
    return isOn;
  }

  /** Cuts the power. The device loses all settings, even the LIDs that it started with. */
  public void powerOff() {
    isOn = false;
    for (int number = firstPort; number < ports.length; number++) {
      ports[number].powerOff(factory.write(new Struct(Smp.DATA_BYTES), node, number));
    }
    guidTables.clear();
    for (DataDelivery endPort : dataDeliveries) {
      endPort.powerOff();
    }
    if (crossbar != null) {
      crossbar.reset(FactorySettings.switchInfo(node));
    }
    adaptiveRouting().ifPresent(AdaptiveRouter::reset);
  }

  /** How often it has been switched on. */
  public int boots() {
    return boots;
  }

  public void powerOn() {
    boots++;
    isOn = true;
    after(pollingTimePs(), this::offerAll);
  }

  public Node node() {
    return node;
  }

  public Parameters parameters() {
    return parameters;
  }

  public Scheduler scheduler() {
    return scheduler;
  }

  /** This device's own stream, which only it and its software may use. */
  public SplittableRandom random() {
    return random;
  }

  public boolean isSwitch() {
    return crossbar != null;
  }

  /** The parts that only a switch has. */
  public Crossbar crossbar() {
    if (crossbar == null) {
      throw new IllegalStateException(node.name() + " is not a switch");
    }
    return crossbar;
  }

  /** For a switch only. */
  public AdaptiveRouter adaptiveRouter() {
    return requireNonNull(dataRouter).adaptiveRouter();
  }

  /** Empty on an end node, and until a manager has asked about adaptive routing. */
  public Optional<AdaptiveRouter> adaptiveRouting() {
    return Optional.ofNullable(dataRouter == null ? null : dataRouter.adaptive);
  }

  public boolean hasPort(int number) {
    return number >= firstPort && number < ports.length;
  }

  public Port port(int number) {
    return ports[number];
  }

  /** The GUIDInfo of each end port to which one has been written. */
  public Map<Integer, Struct> guidTables() {
    return guidTables;
  }

  public MadFaults faults() {
    if (faults == null) {
      faults = new MadFaults(this);
    }
    return faults;
  }

  /** Tells the software on an end port about something that a manager has done. */
  public void tell(Port endPort, Consumer<Software> news) {
    delivery.tell(endPort.number(), news);
  }

  /** Names the software on an end port, which gets the MADs that are not for the agent. */
  public void attach(Port endPort, Software software) {
    delivery.attach(endPort.number(), software);
  }

  public void attach(Port endPort, QpEndpoint transport) {
    dataDeliveryAt(endPort.number()).attach(transport);
  }

  /** Sends a copy of a MAD for the software on an end port. */
  public void send(Port endPort, Mad mad) {
    MadPacket packet = newPacket(Smp.isSmp(mad) ? MadPacket.Kind.SMP : MadPacket.Kind.GMP);
    packet.mad.copyFrom(mad);
    packet.arrivalPort = endPort.number();
    route(packet);
  }

  /** Turns a driver's request into the performance agent's response. That needs no link. */
  public void askPerformanceAgent(Port endPort, Mad request) {
    delivery.askPerformanceAgent(request, endPort);
  }

  /** Takes ownership of a data packet that an end port of this device sends. */
  void send(Port endPort, DataPacket packet) {
    if (endPort.answersTo(packet.destinationLid)) {
      dataDeliveryAt(endPort.number()).loopBack(packet);
    } else if (dataRouter != null) {
      dataRouter.forward(packet, 0);
    } else {
      endPort.link().offer(packet, 0);
    }
  }

  /** Takes a MAD from this device's agents or software. */
  void route(MadPacket packet) {
    packet.hops = 0;
    packet.isTwin = false;
    if (packet.kind == MadPacket.Kind.SMP) {
      smpRouter.send(packet);
    } else {
      dataDeliveryAt(packet.arrivalPort).sendMad(packet);
    }
  }

  /** Takes an SMP from a link. */
  void receive(MadPacket packet) {
    if (++packet.hops > DataPlane.MAX_HOPS) {
      discard(packet);
    } else if (faults == null) {
      smpRouter.receive(packet);
    } else {
      faults.applyFaults(packet, packet.arrivalPort, smpRouter::receive);
    }
  }

  boolean hasFaults() {
    return faults != null;
  }

  boolean isSilent() {
    return faults != null && faults.isSilent();
  }

  MadPacket newPacket(MadPacket.Kind kind) {
    MadPacket packet = pool.take(scheduler);
    packet.kind = kind;
    packet.hops = 0;
    packet.isTwin = false;
    return packet;
  }

  void discard(MadPacket packet) {
    pool.release(scheduler, packet);
  }

  /** Applies any MAD faults to a data packet that came in by a port, and passes it on. */
  void applyFaults(DataPacket packet, int port, Consumer<DataPacket> onward) {
    if (faults != null && DataDelivery.isMad(packet)) {
      faults.applyFaults(packet, port, onward);
    } else {
      onward.accept(packet);
    }
  }

  void after(long delayPs, Runnable task) {
    scheduler.after(delayPs, task);
  }

  long pollingTimePs() {
    long leastPs = parameters.picos(Parameter.TRAINING_TIME);
    return random.nextLong(leastPs, 2 * leastPs);
  }

  /** A link came up or dropped. If a Set on this device did it, there is a trap but no flag. */
  void onLinkChange(boolean byOwnSet) {
    if (crossbar == null) {
      return;
    }
    if (!byOwnSet) {
      crossbar.notePortStateChange();
    }
    int lid = ports[0].info().get(PortInfo.LID);
    ports[0]
        .traps()
        .raise(Notice.Trap.LINK_STATE_CHANGED, notice -> notice.set(Notice.SWITCH_LID, lid));
  }

  private void offerAll() {
    for (int number = 1; number < ports.length; number++) {
      ports[number].offer();
    }
  }

  private DataDelivery dataDeliveryAt(int port) {
    return dataDeliveries[crossbar == null ? port - 1 : 0];
  }
}
