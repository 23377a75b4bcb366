package dev.weft.simulator;

import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.smp.PortState;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.DeviceContext;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.fabric.link.DataPlane;
import dev.weft.simulator.fabric.pma.Pma;
import dev.weft.simulator.fabric.sma.Sma;
import dev.weft.simulator.host.mad.MadAgent;
import dev.weft.simulator.host.mad.MadStack;
import dev.weft.simulator.host.mad.SimulatedClock;
import dev.weft.simulator.kernel.Engine;
import dev.weft.simulator.verbs.Adapter;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.Width;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** The devices and cables of a topology. Only the engine's thread may touch them. */
final class Devices {
  private final Cabling cabling;
  private final Engine engine;
  private final BiConsumer<PortRef, Mad> onSet;
  private final List<Device> devices = new ArrayList<>();
  private final Map<PortRef, MadStack> madStacks = new HashMap<>();
  private final Map<PortRef, Adapter> adapters = new HashMap<>();

  Devices(
      Topology topology,
      long seed,
      Engine engine,
      DataPlane plane,
      BiConsumer<PortRef, Mad> onSet) {
    this.onSet = onSet;

    this.engine = engine;
    BitSet uses2x = new BitSet();
    for (Link link : topology.links()) {
      if (link.rate().width() == Width.X2) {
        uses2x.set(link.a().node());
        uses2x.set(link.b().node());
      }
    }
    DeviceContext surroundings = new DeviceContext(seed, plane, new Sma(), new Pma());
    int[] homes = Neighbourhoods.of(topology, engine.homes());
    for (Node node : topology.nodes()) {
      int id = devices.size();
      devices.add(new Device(id, node, uses2x.get(id), engine.newSource(homes[id]), surroundings));
    }
    cabling = new Cabling(topology, this::port);
  }

  void powerOn() {
    devices.forEach(Device::powerOn);
  }

  Cabling cabling() {
    return cabling;
  }

  Device device(int node) {
    return devices.get(node);
  }

  Port port(PortRef port) {
    return devices.get(port.node()).port(port.port());
  }

  MadAgent openMadPort(PortRef endPort) {
    return madStacks
        .computeIfAbsent(
            endPort, at -> new MadStack(port(at), clock(at), set -> onSet.accept(at, set)))
        .open();
  }

  Adapter adapter(PortRef endPort) {
    return adapters.computeIfAbsent(endPort, at -> new Adapter(port(at)));
  }

  Clock clock(PortRef port) {
    return new SimulatedClock(engine, port(port).device());
  }

  List<Link> inactiveLinks() {
    return cabling.links().stream()
        .filter(link -> !isActive(link.a()) || !isActive(link.b()))
        .toList();
  }

  private boolean isActive(PortRef end) {
    return port(end).state() == PortState.ACTIVE;
  }
}
