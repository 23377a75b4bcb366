package dev.weft.simulator.fabric.device;

import dev.weft.simulator.fabric.link.DataPlane;
import dev.weft.simulator.fabric.model.FabricModel;
import dev.weft.simulator.kernel.Pool;
import dev.weft.topology.Node;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** What the devices of one fabric share. The agents keep no state of their own. */
public final class DeviceContext {
  final Pool<MadPacket> packets = new Pool<>(MadPacket::new);
  final FabricModel model;
  final DataPlane plane;
  final Device.Agent sma;
  final Device.Agent pma;
  private final long seed;
  private final FabricModel.Hop usualToSwitch;
  private final FabricModel.Hop usualToEndNode;

  private @Nullable FactoryPorts lastDesign;

  public DeviceContext(
      long seed, FabricModel model, DataPlane plane, Device.Agent sma, Device.Agent pma) {
    this.seed = new SplittableRandom(seed).nextLong();
    this.model = model;
    this.plane = plane;
    this.sma = sma;
    this.pma = pma;
    usualToSwitch = new FabricModel.Hop(model.usual(), model.usual(), true);
    usualToEndNode = new FabricModel.Hop(model.usual(), model.usual(), false);
  }

  /** Most models treat every link alike, and then the ports' places need not be looked up. */
  FabricModel.Hop hop(PhysicalPort from, PhysicalPort to) {
    if (model.byNode().isEmpty() && model.byPort().isEmpty()) {
      return to.isOfSwitch ? usualToSwitch : usualToEndNode;
    }
    return model.hop(from.link.place(), to.link.place(), to.isOfSwitch);
  }

  /** Devices are made in long runs of one design. */
  FactoryPorts factoryPortsOf(Node node, int abilities) {
    if (lastDesign == null || !lastDesign.suits(node, abilities)) {
      lastDesign = new FactoryPorts(node, abilities);
    }
    return lastDesign;
  }

  /** Each device has its own stream, so that its numbers do not depend on what others draw. */
  SplittableRandom randomOf(int node) {
    return new SplittableRandom(seed + node).split();
  }
}
