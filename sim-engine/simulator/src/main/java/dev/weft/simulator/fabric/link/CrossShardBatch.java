package dev.weft.simulator.fabric.link;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.kernel.CalendarEntry;
import org.jspecify.annotations.Nullable;

/**
 * All the packets and credits that one home sends to another thread's during one tick, as a single
 * event. The packets are copied in and out, since two threads' packets side by side would share
 * cache lines.
 */
final class CrossShardBatch extends CalendarEntry {
  final Credits credits = new Credits();
  final Bag<DataPacket> frames = new Bag<>();
  @Nullable Stepper addressee;

  void pack(DataPacket frame) {
    frames.addReusing(DataPacket::new).takeOver(frame);
  }

  @Override
  protected void fire() {
    requireNonNull(addressee).unpack(this);
  }
}
