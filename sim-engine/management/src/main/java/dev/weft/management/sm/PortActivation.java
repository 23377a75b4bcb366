package dev.weft.management.sm;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.topology.Lids;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The stages that bring links up. A port can go Active only once its peer is Armed. */
final class PortActivation {
  // OpenSM's defaults.
  private static final int VL_STALL_COUNT = 7;
  private static final int ERROR_THRESHOLD = 8;

  private PortActivation() {}

  /** The ports that have data lanes: those with a link, and each enhanced port 0. */
  static Stream<SubnetPort> dataPorts(Subnet subnet) {
    return Stream.concat(
        subnet.linkedPorts().stream(),
        subnet.switches().stream().filter(SubnetNode::hasEnhancedPort0).map(node -> node.port(0)));
  }

  static void arm(SweepContext sweep, Runnable then) {
    sweep.subnet().linkedPorts().stream()
        .filter(port -> !port.isActive() && sweep.master().exits().misleads(port))
        .forEach(
            port ->
                sweep.report(
                    port,
                    "its link is not activated while the switch holds routes for other cabling"));
    advance(sweep, "Arming", PortState.INIT, port -> arm(sweep, port), then);
  }

  static void activate(SweepContext sweep, Runnable then) {
    advance(
        sweep,
        "Activating",
        PortState.ARMED,
        port -> new PortWriter(sweep, port).want(PortInfo.STATE, PortState.ACTIVE.code()).send(),
        then);
  }

  /** A port that is not ready has been reported by the stage that failed on it. */
  private static void advance(
      SweepContext sweep, String stage, PortState from, Consumer<SubnetPort> job, Runnable then) {
    sweep.forEach(
        stage,
        dataPorts(sweep.subnet()).filter(port -> !port.isActive()).toList(),
        port -> {
          SubnetPort peer = port.peer();
          if (port.state() == from
              && Lids.isUnicast(port.smLid())
              && (peer == null || (peer.state().isAtLeast(from) && isSafe(sweep, port, peer)))) {
            job.accept(port);
          }
        },
        then);
  }

  /** Packets that old routes send over a moved cable could circle, and deadlock. */
  private static boolean isSafe(SweepContext sweep, SubnetPort port, SubnetPort peer) {
    ExitMemory exits = sweep.master().exits();
    return !exits.misleads(port) && !exits.misleads(peer);
  }

  /** The limits that matter once a port carries traffic go in the same Set. */
  private static void arm(SweepContext sweep, SubnetPort port) {
    PortWriter writer = new PortWriter(sweep, port).want(PortInfo.STATE, PortState.ARMED.code());
    if (port.peer() != null) {
      writer
          .prefer(PortInfo.LOCAL_PHY_ERRORS, ERROR_THRESHOLD)
          .prefer(PortInfo.OVERRUN_ERRORS, ERROR_THRESHOLD);
      if (port.node().isSwitch()) {
        writer.prefer(PortInfo.VL_STALL_COUNT, VL_STALL_COUNT);
      }
    }
    QosSetup.limits(sweep.inheritance().qosOfNewLinks(), port, writer::prefer);
    writer.send();
  }
}
