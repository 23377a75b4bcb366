package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.perf.Counter;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.LinkLayer;
import dev.weft.simulator.fabric.link.PacketSupplier;
import dev.weft.simulator.fabric.link.ReceiveSide;
import java.util.Arrays;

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

  DataRouter(Device device, Crossbar crossbar, DataDelivery delivery, Port[] ports) {
    this.device = device;
    this.crossbar = crossbar;
    this.delivery = delivery;
    outlets = new LinkLayer[ports.length];
    Arrays.setAll(outlets, number -> ports[number].link());
  }

  @Override
  public void receive(DataPacket frame, ReceiveSide inlet) {
    int input = inlet.number();
    int output = crossbar.outputPort(frame.destinationLid);
    if (isWayOut(input, output)
        && letsIn(frame, inlet)
        && letsOut(frame, output)
        && !(DataDelivery.isMad(frame) && device.hasFaults())) {
      outlets[output].offer(frame, input);
    } else {
      inlet.later(
          frame.arrivalPs(), () -> device.befall(frame, input, passed -> admit(passed, inlet)));
    }
  }

  @Override
  public LinkLayer likelyOutlet(DataPacket frame) {
    return outlets[Math.min(crossbar.outputPort(frame.destinationLid), outlets.length - 1)];
  }

  /** Forwards a packet that came in by a port, which may be the switch's own port 0. */
  void forward(DataPacket frame, int input) {
    int output = crossbar.outputPort(frame.destinationLid);
    ReceiveSide inlet = outlets[input].inlet();
    if (frame.isMulticast()) {
      // It is stored and then forwarded, as its outputs may differ in speed.
      inlet.later(frame.tailPs(), () -> replicate(frame, input));
    } else if (isWayOut(input, output)) {
      emit(frame, input, output);
    } else if (device.port(0).answersTo(frame.destinationLid)) {
      inlet.later(frame.tailPs(), () -> delivery.accept(frame, input));
    } else {
      device.port(input).counters().add(Counter.SWITCH_RELAY_ERRORS, 1);
      outlets[input].release(frame);
    }
  }

  private boolean isWayOut(int input, int output) {
    return output != 0 && output != input && output < outlets.length;
  }

  private boolean letsIn(DataPacket frame, ReceiveSide inlet) {
    return !inlet.enforcesPartitions()
        || PartitionGuard.letsIn(device.port(inlet.number()), frame.partitionKey);
  }

  private boolean letsOut(DataPacket frame, int output) {
    return !outlets[output].enforcesPartitions()
        || PartitionGuard.letsOut(device.port(output), frame.partitionKey);
  }

  private void admit(DataPacket frame, ReceiveSide inlet) {
    int input = inlet.number();
    if (letsIn(frame, inlet)) {
      forward(frame, input);
    } else {
      PartitionGuard.reportAtSwitch(device.port(input), Counter.RECEIVE_CONSTRAINT_ERRORS, frame);
      outlets[input].release(frame);
    }
  }

  private void emit(DataPacket frame, int input, int output) {
    if (letsOut(frame, output)) {
      outlets[output].offer(frame, input);
    } else {
      PartitionGuard.reportAtSwitch(device.port(output), Counter.TRANSMIT_CONSTRAINT_ERRORS, frame);
      outlets[output].release(frame);
    }
  }

  private void replicate(DataPacket frame, int input) {
    Replication replication = new Replication(frame);
    for (int output = 1; output < outlets.length; output++) {
      if (output != input && crossbar.replicates(frame.destinationLid, output)) {
        DataPacket copy = outlets[output].copy(frame);
        copy.feeder = new Copy(replication, outlets[output]);
        replication.copies++;
        emit(copy, input, output);
      }
    }
    replication.endCopy(outlets[input].nowPs());
  }
}
