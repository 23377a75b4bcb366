package dev.weft.management.sm;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.topology.Lids;
import java.util.ArrayList;
import java.util.List;

/**
 * The last two stages. A port can go Active only once its peer is Armed, so all are armed first.
 */
final class Activation {
  // OpenSM's defaults.
  private static final int VL_STALL_COUNT = 7;
  private static final int ERROR_THRESHOLD = 8;

  private final SweepContext sweep;
  private final List<SubnetPort> ports;

  Activation(SweepContext sweep) {
    this.sweep = sweep;
    ports =
        dataPorts(sweep.subnet()).stream()
            .filter(port -> port.state() != PortState.ACTIVE)
            .toList();
  }

  /** The ports that have data lanes: those with a link, and each enhanced port 0. */
  static List<SubnetPort> dataPorts(Subnet subnet) {
    List<SubnetPort> ports = new ArrayList<>(subnet.linkedPorts());
    subnet.switches().stream()
        .filter(node -> node.switchInfo().has(SwitchInfo.ENHANCED_PORT_0, 1))
        .forEach(node -> ports.add(node.port(0)));
    return ports;
  }

  void arm(Runnable then) {
    sweep.forEach("Arming", ports, this::armPort, then);
  }

  void activate(Runnable then) {
    sweep.forEach("Activating", ports, this::activatePort, then);
  }

  /** The limits that matter once a port carries traffic ride along, which saves a Set for each. */
  private void armPort(SubnetPort port) {
    if (!isReady(port, PortState.INIT)) {
      return;
    }
    PortWriter writer = new PortWriter(sweep, port).want(PortInfo.STATE, PortState.ARMED.code());
    SubnetPort peer = port.peer();
    if (peer != null) {
      writer
          .prefer(PortInfo.LOCAL_PHY_ERRORS, ERROR_THRESHOLD)
          .prefer(PortInfo.OVERRUN_ERRORS, ERROR_THRESHOLD);
    }
    if (peer != null && port.node().isSwitch()) {
      writer.prefer(PortInfo.VL_STALL_COUNT, VL_STALL_COUNT);
    }
    QosSetup.limits(sweep.inheritance().qosOfNewLinks(), port, writer::prefer);
    writer.send();
  }

  private void activatePort(SubnetPort port) {
    if (isReady(port, PortState.ARMED)) {
      new PortWriter(sweep, port).want(PortInfo.STATE, PortState.ACTIVE.code()).send();
    }
  }

  /** What holds a port back has been reported by the stage that met it. */
  private static boolean isReady(SubnetPort port, PortState from) {
    SubnetPort peer = port.peer();
    return port.state() == from
        && Lids.isUnicast(port.endPort().info().get(PortInfo.SM_LID))
        && (peer == null || peer.state().isAtLeast(from));
  }
}
