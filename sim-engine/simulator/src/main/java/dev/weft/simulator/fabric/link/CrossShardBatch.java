package dev.weft.simulator.fabric.link;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.kernel.CalendarEntry;
import org.jspecify.annotations.Nullable;

/**
 * The packets and credits that one device group sends to a group on another thread in one tick.
 * Packets are copied in and out, so that two threads never share their cache lines.
 */
final class CrossShardBatch extends CalendarEntry {
  final CreditReturns credits = new CreditReturns();
  final PaddedList<DataPacket> packets = new PaddedList<>();
  @Nullable TickStepper addressee;

  void pack(DataPacket packet) {
    packets.addReusing(DataPacket::new).takeOver(packet);
  }

  @Override
  protected void fire() {
    requireNonNull(addressee).unpack(this);
  }
}
