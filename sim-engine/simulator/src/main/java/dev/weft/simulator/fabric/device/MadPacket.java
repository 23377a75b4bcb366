package dev.weft.simulator.fabric.device;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Mad;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.Opcode;
import dev.weft.simulator.kernel.CalendarEntry;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A MAD within a device, or what crosses a link without credits: an SMP or a signal of the link's
 * own. It is pooled, belongs to one device at a time, and is itself the calendar entry of its
 * arrival.
 */
final class MadPacket extends CalendarEntry {
  enum Kind {
    SMP,
    /** A MAD of a general service. On a link it is a datagram like any other. */
    GMP,
    /** The sender is ready to train, with {@link #abilities}. */
    TRAINING_OFFER,
    TRAINING_ANSWER,
    SIGNAL_LOST,
    /** The sender has been armed, so the receiver may be activated. */
    ARMED,
    /** The sender cannot deliver the {@link #lids}. */
    DEAD_ENDS
  }

  /** Where a packet is going next. */
  abstract static class Stop {
    /** Takes ownership of a packet whose time has come. */
    abstract void arrive(MadPacket packet);
  }

  /** A MAD with its local route, base and datagram headers and both checksums. */
  static final int MAD_WIRE_BYTES =
      DataPacket.BASE_BYTES + Opcode.DATAGRAM.headerBytes() + Mad.BYTES;

  final Mad mad = new Mad();
  Kind kind = Kind.SMP;
  int destinationLid;
  int sourceLid;
  int abilities;
  @Nullable BitSet lids;
  int plug;

  /** The port by which it entered the device that now holds it. */
  int arrivalPort;

  int hops;

  /** Made by duplication. It is not doubled again, or a forwarding loop would breed packets. */
  boolean isTwin;

  private @Nullable Stop stop;

  MadPacket towards(Stop next) {
    stop = next;
    return this;
  }

  MadPacket copyFrom(MadPacket other) {
    mad.copyFrom(other.mad);
    destinationLid = other.destinationLid;
    sourceLid = other.sourceLid;
    arrivalPort = other.arrivalPort;
    return this;
  }

  @Override
  protected void fire() {
    requireNonNull(stop).arrive(this);
  }
}
