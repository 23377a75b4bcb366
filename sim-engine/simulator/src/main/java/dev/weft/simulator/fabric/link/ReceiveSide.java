package dev.weft.simulator.fabric.link;

import static java.util.Objects.requireNonNull;

import dev.weft.topology.PortRef;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The receiving side of a port. Its buffers are only the credits that the far end has spent. */
public final class ReceiveSide {
  /** The device behind a port. */
  public interface Receiver {
    /**
     * Takes ownership of a packet. A switch gets it when its header is in, and an end node when all
     * is. This is part of a tick, so it may touch only the packet's own way: see {@link
     * TickStepper}.
     */
    void receive(DataPacket packet, ReceiveSide inlet);

    /** The port by which the packet, or its answer, will probably leave. Only for warming. */
    LinkLayer likelyOutlet(DataPacket packet);

    default long warm(DataPacket packet, int depth) {
      return 0;
    }
  }

  private final LinkLayer link;
  private final int node;
  private final short number;
  private @Nullable Receiver receiver;
  private @Nullable BitErrors errors;
  long words;
  long packets;
  long multicasts;
  char plug;
  boolean isOpen;
  boolean enforcesPartitions;

  ReceiveSide(LinkLayer link, PortRef place) {
    this.link = link;
    node = place.node();
    number = (short) place.port();
  }

  public int number() {
    return number;
  }

  PortRef place() {
    return new PortRef(node, number);
  }

  public boolean enforcesPartitions() {
    return enforcesPartitions;
  }

  public void deliverTo(Receiver device) {
    receiver = device;
  }

  /** {@code seeds} is drawn from only the first time. */
  public void setBitErrorRate(double rate, SplittableRandom seeds) {
    if (errors == null && rate > 0) {
      errors = new BitErrors(seeds.split());
    }
    if (errors != null) {
      errors.setRate(rate);
    }
  }

  /** Whether a packet that arrives now fails its checksum. That is counted. */
  public boolean isCorrupted(int bytes) {
    return errors != null && errors.hit(bytes);
  }

  double bitErrorRate() {
    return errors == null ? 0 : errors.rate;
  }

  long badBits() {
    return errors == null ? 0 : errors.bits;
  }

  long badPackets() {
    return errors == null ? 0 : errors.packets;
  }

  /** Continues in a calendar entry of its own, which may touch the whole device. */
  public void later(long timePs, Runnable task) {
    link.after(Math.max(0, timePs - link.nowPs()), task);
  }

  long warm(DataPacket packet, int depth) {
    return depth == 0 ? words + plug : requireNonNull(receiver).warm(packet, depth - 1);
  }

  LinkLayer likelyOutlet(DataPacket packet) {
    return requireNonNull(receiver).likelyOutlet(packet);
  }

  void arrive(DataPacket packet) {
    if (packet.plug != plug
        || !isOpen
        || isCorrupted(packet.wireBytes)
        || ++packet.hops > DataPlane.MAX_HOPS) {
      link.drop(packet);
      return;
    }
    words += packet.words();
    packets += packet.packets;
    if (packet.isMulticast()) {
      multicasts++;
    }
    requireNonNull(receiver).receive(packet, this);
  }
}
