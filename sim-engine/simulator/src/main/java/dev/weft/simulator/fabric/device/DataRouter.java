package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.perf.CounterDetail;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.LinkLayer;
import dev.weft.simulator.fabric.link.PacketSupplier;
import dev.weft.simulator.fabric.link.ReceiveSide;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Moves data through a switch by its forwarding tables. Unlike SMPs, data needs Active links. */
final class DataRouter implements ReceiveSide.Receiver {
  /** Keeps a multicast in its input buffer until the last of its copies has left. */
  private final class Replication {
    private final DataPacket original;
    private int copies = 1;
    private long gonePs;

    Replication(DataPacket original) {
      this.original = original;
    }

    void endCopy(long atPs) {
      gonePs = Math.max(gonePs, atPs);
      if (--copies == 0) {
        outlets[0].release(original, gonePs);
      }
    }
  }

  private record Copy(Replication of, LinkLayer outlet) implements PacketSupplier {
    @Override
    public void onLeft(boolean wasSent) {
      of.endCopy(outlet.nowPs() + (wasSent ? outlet.wirePs(of.original.wireBytes()) : 0));
    }

    @Override
    public DataPacket original() {
      return of.original;
    }
  }

  private final Device device;
  private final Crossbar crossbar;
  private final DataDelivery delivery;
  private final LinkLayer[] outlets;

  /** Null until a manager first asks about it. */
  @Nullable AdaptiveRouter adaptive;

  DataRouter(Device device, Crossbar crossbar, DataDelivery delivery, Port[] ports) {
    this.device = device;
    this.crossbar = crossbar;
    this.delivery = delivery;
    outlets = new LinkLayer[ports.length];
    Arrays.setAll(outlets, number -> ports[number].link());
  }

  @Override
  public void receive(DataPacket packet, ReceiveSide inlet) {
    if (adaptive == null || !adaptive.takes(packet, inlet.number())) {
      pass(packet, inlet, outputFor(packet));
    }
  }

  AdaptiveRouter adaptiveRouter() {
    adaptive = adaptive == null ? new AdaptiveRouter(device, this, outlets) : adaptive;
    return adaptive;
  }

  /** Whatever is not a plain way out is dealt with after the tick. */
  void pass(DataPacket packet, ReceiveSide inlet, int output) {
    int input = inlet.number();
    if (isWayOut(input, output)
        && letsIn(packet, inlet)
        && letsOut(packet, output)
        && !(DataDelivery.isMad(packet) && device.hasFaults())) {
      outlets[output].offer(packet, input);
    } else {
      inlet.later(
          packet.arrivalPs(),
          () -> device.applyFaults(packet, input, passed -> admit(passed, inlet)));
    }
  }

  @Override
  public LinkLayer likelyOutlet(DataPacket packet) {
    return outlets[Math.min(crossbar.outputPort(packet.destinationLid), outlets.length - 1)];
  }

  /** Forwards a packet that came in by a port, which may be the switch's own port 0. */
  void forward(DataPacket packet, int input) {
    int output = outputFor(packet);
    ReceiveSide inlet = outlets[input].inlet();
    if (packet.isMulticast()) {
      // It is stored and then forwarded, as its outputs may differ in speed.
      inlet.later(packet.tailPs(), () -> replicate(packet, input));
    } else if (isWayOut(input, output)) {
      emit(packet, input, output);
    } else if (device.port(0).answersTo(packet.destinationLid)) {
      inlet.later(packet.tailPs(), () -> delivery.accept(packet, input));
    } else {
      boolean loops = output == input && input != 0;
      device
          .port(input)
          .counters()
          .add(loops ? CounterDetail.LOOPING : CounterDetail.DLID_MAPPING, packet.packets());
      outlets[input].drop(packet);
    }
  }

  private int outputFor(DataPacket packet) {
    return adaptive == null
        ? crossbar.outputPort(packet.destinationLid)
        : adaptive.steadyPort(packet.destinationLid);
  }

  private boolean isWayOut(int input, int output) {
    return output != 0 && output != input && output < outlets.length;
  }

  private boolean letsIn(DataPacket packet, ReceiveSide inlet) {
    return !inlet.enforcesPartitions()
        || PartitionGuard.letsIn(device.port(inlet.number()), packet.partitionKey);
  }

  private boolean letsOut(DataPacket packet, int output) {
    return !outlets[output].enforcesPartitions()
        || PartitionGuard.letsOut(device.port(output), packet.partitionKey);
  }

  private void admit(DataPacket packet, ReceiveSide inlet) {
    int input = inlet.number();
    if (letsIn(packet, inlet)) {
      forward(packet, input);
    } else {
      PartitionGuard.reportAtSwitch(device.port(input), Counter.RECEIVE_CONSTRAINT_ERRORS, packet);
      outlets[input].drop(packet);
    }
  }

  private void emit(DataPacket packet, int input, int output) {
    if (letsOut(packet, output)) {
      outlets[output].offer(packet, input);
    } else {
      PartitionGuard.reportAtSwitch(
          device.port(output), Counter.TRANSMIT_CONSTRAINT_ERRORS, packet);
      outlets[output].drop(packet);
    }
  }

  private void replicate(DataPacket packet, int input) {
    Replication replication = new Replication(packet);
    for (int output = 1; output < outlets.length; output++) {
      if (output != input && crossbar.replicates(packet.destinationLid, output)) {
        DataPacket copy = outlets[output].copy(packet);
        copy.supplier = new Copy(replication, outlets[output]);
        replication.copies++;
        emit(copy, input, output);
      }
    }
    replication.endCopy(outlets[input].nowPs());
  }
}
