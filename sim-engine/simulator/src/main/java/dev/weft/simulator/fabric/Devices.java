package dev.weft.simulator.fabric;

import dev.weft.management.mad.smp.PortState;
import dev.weft.simulator.fabric.device.AdaptiveRouter;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.DeviceContext;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.fabric.link.DataPlane;
import dev.weft.simulator.fabric.link.TrainLimits;
import dev.weft.simulator.fabric.model.FabricModel;
import dev.weft.simulator.fabric.model.Parameter;
import dev.weft.simulator.fabric.pma.Pma;
import dev.weft.simulator.fabric.sma.Sma;
import dev.weft.simulator.kernel.Engine;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.Width;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The devices and cables of a topology. Only the engine's thread may touch them. */
public final class Devices {
  private final Cabling cabling;
  private final Engine engine;

  private final List<Device> devices = new ArrayList<>();

  public Devices(Topology topology, FabricModel model, long seed, Engine engine, DataPlane plane) {

    this.engine = engine;
    BitSet uses2x = new BitSet();
    for (Link link : topology.links()) {
      if (link.rate().width() == Width.X2) {
        uses2x.set(link.a().node());
        uses2x.set(link.b().node());
      }
    }
    DeviceContext context = new DeviceContext(seed, model, plane, new Sma(), new Pma());
    int[] groups = TopologySplitter.of(topology, engine.deviceGroups());
    for (Node node : topology.nodes()) {
      int id = devices.size();
      devices.add(new Device(id, node, uses2x.get(id), engine.newScheduler(groups[id]), context));
    }
    cabling = new Cabling(topology, model, this::port);
  }

  public void powerOn() {
    devices.forEach(Device::powerOn);
  }

  public Engine engine() {
    return engine;
  }

  public Cabling cabling() {
    return cabling;
  }

  public Device device(int node) {
    return devices.get(node);
  }

  public Port port(PortRef port) {
    return devices.get(port.node()).port(port.port());
  }

  public List<Link> inactiveLinks() {
    return cabling.links().stream()
        .filter(link -> !isActive(link.a()) || !isActive(link.b()))
        .toList();
  }

  /** What the links, the switches and the hosts' buses allow of trains, as things stand. */
  public TrainLimits trainLimits() {
    TrainLimits limits = TrainLimits.NONE;
    for (Device device : devices) {
      double busPs =
          Byte.SIZE
              * 1e6
              * TrainLimits.PACKET_BYTES
              / device.parameters().get(Parameter.HOST_BANDWIDTH);
      boolean isAdaptive = device.adaptiveRouting().filter(AdaptiveRouter::isEnabled).isPresent();
      limits = limits.and(new TrainLimits(Math.round(busPs), DataPlane.LONGEST_TRAIN, isAdaptive));
      for (int number = 1; number <= device.node().portCount(); number++) {
        limits = limits.and(TrainLimits.of(device.port(number).link()));
      }
    }
    return limits;
  }

  private boolean isActive(PortRef end) {
    return port(end).state() == PortState.ACTIVE;
  }
}
