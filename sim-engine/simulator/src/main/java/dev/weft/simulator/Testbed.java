package dev.weft.simulator;

import dev.weft.management.event.Event;
import dev.weft.management.event.EventSink;
import dev.weft.management.mad.Mad;
import dev.weft.management.sm.SmObserver;
import dev.weft.simulator.fabric.Cabling;
import dev.weft.simulator.fabric.Devices;
import dev.weft.simulator.fabric.TrainPlanner;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.fabric.link.DataPlane;
import dev.weft.simulator.fabric.link.WirePacket;
import dev.weft.simulator.fabric.model.FabricModel;
import dev.weft.simulator.host.Host;
import dev.weft.simulator.host.Hosts;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.host.core.HostPort;
import dev.weft.simulator.host.ipoib.IpoibNetwork;
import dev.weft.simulator.host.srp.targets.SrpTargets;
import dev.weft.simulator.kernel.Engine;
import dev.weft.simulator.workload.io.IoLoads;
import dev.weft.simulator.workload.job.Jobs;
import dev.weft.simulator.workload.traffic.Traffic;
import dev.weft.topology.Link;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Everything in a running simulation, as scenario steps and expectations see it: the devices, the
 * hosts, the subnet managers, and what spans many hosts. For the engine's thread alone.
 */
public final class Testbed extends HostContext {
  private final Devices devices;
  private final DataPlane plane;
  private final TrainPlanner trains;
  private final Hosts hosts;
  private final ManagerServices managers = new ManagerServices(this);
  private final IpoibNetwork ipoib = new IpoibNetwork(this);
  private final SrpTargets srpTargets = new SrpTargets(this);
  private final IoLoads io;
  private final Outages outages = new Outages();
  private final Jobs jobs = new Jobs(this, this::traffic);
  private @Nullable Traffic traffic;
  private BiConsumer<PortRef, Mad> setListener = (from, set) -> {};

  Testbed(
      Topology topology,
      FabricModel model,
      long seed,
      boolean isFast,
      Engine engine,
      EventSink events) {
    super(topology, seed, engine, events);
    plane = new DataPlane(engine, deadlock -> traffic().noteDeadlock(deadlock));
    devices = new Devices(topology, model, seed, engine, plane);
    trains = new TrainPlanner(isFast, plane, engine.newSoftwareScheduler(), devices::trainLimits);
    if (isFast) {
      onChange(trains::reviewSoon);
    }
    hosts = new Hosts(this, devices, this::noteSet);
    io = new IoLoads(this, hosts, srpTargets, () -> traffic().loads());
    devices.cabling().onPlugging((link, isIn) -> outages.note(link.a(), isIn, nowNs()));
    devices.powerOn();
  }

  public Device device(int node) {
    return devices.device(node);
  }

  public Port port(PortRef port) {
    return devices.port(port);
  }

  public Cabling cabling() {
    return devices.cabling();
  }

  /** The links that are not Active at both ends, by the devices' own state. */
  public List<Link> inactiveLinks() {
    return devices.inactiveLinks();
  }

  public Hosts hosts() {
    return hosts;
  }

  /** The host that has this port. */
  public Host host(PortRef endPort) {
    return hosts.of(endPort.node());
  }

  @Override
  public HostPort hostPort(PortRef endPort) {
    return host(endPort).port(endPort);
  }

  @Override
  public TrainPlanner trains() {
    return trains;
  }

  public ManagerServices managers() {
    return managers;
  }

  public IpoibNetwork ipoib() {
    return ipoib;
  }

  public SrpTargets srpTargets() {
    return srpTargets;
  }

  public Outages outages() {
    return outages;
  }

  public Jobs jobs() {
    return jobs;
  }

  public IoLoads io() {
    return io;
  }

  /** Made on first use, since its histograms would slow the start of every command. */
  public Traffic traffic() {
    if (traffic == null) {
      traffic =
          new Traffic(
              this,
              devices,
              (from, to) -> RouteWalk.between(this, from, to).possibleExits(),
              (from, to) -> RouteWalk.latencyPs(this, from, to));
    }
    return traffic;
  }

  public void setPower(int node, boolean isOn) {
    Device device = device(node);
    if (device.isOn() == isOn) {
      return;
    }
    if (isOn) {
      device.powerOn();
      hosts.of(node).processes(node).boot();
    } else {
      device.powerOff();
      hosts.of(node).processes(node).killAll();
    }
    outages.note(new PortRef(node, 0), isOn, nowNs());
    managers.followPower();
  }

  /** Shows packets to a pcap recorder from now on. */
  public void watchWith(WirePacket.Tap tap) {
    plane.setTap(tap);
  }

  /** Shows each Set that a host sends from now on, even one to itself, which crosses no link. */
  public void watchSets(BiConsumer<PortRef, Mad> listener) {
    setListener = listener;
  }

  public SmObserver observerAt(PortRef port) {
    return new SmObserver() {
      @Override
      public void report(String stage, int done, int total) {
        Testbed.this.report(stage, done, total);
      }

      @Override
      public void emit(Event event) {
        Testbed.this.emit(port, event);
      }
    };
  }

  private void noteSet(PortRef from, Mad set) {
    setListener.accept(from, set);
    notifyChange();
  }
}
