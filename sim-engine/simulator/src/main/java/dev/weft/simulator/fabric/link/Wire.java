package dev.weft.simulator.fabric.link;

import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.perf.CounterDetail;
import dev.weft.simulator.kernel.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * One port's end of a cable: how fast it sends, until when it is busy, and what has passed. Only
 * the port's own thread touches it, and it knows no more of the far end than where to send things.
 */
public abstract class Wire extends Scheduler {
  private static final int FRACTION_BITS = 16;

  /** What is seldom counted, kept out of the way of what every packet touches. */
  private static final class Rare {
    long multicasts;
    long discards;
    long oversized;
    long expired;

    /** A tick of PortXmitWait lasts one word, so ticks at earlier rates are kept apart. */
    long earlierTicks;

    long earlierStalledPs;

    /** When the last management packet that slipped into a train has left. */
    long slippedUntilPs;
  }

  private static final Rare NOTHING = new Rare();

  long busyUntilPs;
  @Nullable ReceiveSide far;
  byte farGroup;
  boolean isFarSwitch;
  char plug;

  /** The latency of the cable and of the device at its far end. */
  int hopPs;

  /** The time of one byte in picoseconds, as a fixed-point number; 0 while the link is down. */
  private int byteTime;

  private boolean isSendingTrain;

  private long words;
  private long packets;
  private long busyPs;
  private long stalledPs;
  private Rare rare = NOTHING;

  Wire(Scheduler device) {
    super(device);
  }

  public abstract ReceiveSide inlet();

  /** Since when packets have been waiting to be sent, or the largest value if none is. */
  abstract long waitingSincePs();

  /** Numbers the cables that were plugged in here. A packet sent on an earlier one is lost. */
  public final int plug() {
    return plug;
  }

  public final long hopPs() {
    return hopPs;
  }

  /** When the last byte that it has begun to send will have left. */
  public final long freePs() {
    return busyUntilPs;
  }

  public final int farGroup() {
    return farGroup;
  }

  public final void unplug() {
    far = null;
    inlet().plug = ++plug;
  }

  /** How long so many bytes take to send. */
  public final long wirePs(long bytes) {
    return (bytes * byteTime + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS;
  }

  /** For how long it has been sending. */
  public final long busyPs() {
    return busyPs - Math.max(0, busyUntilPs - nowPs());
  }

  /** For how long packets have waited while nothing was sent. */
  public final long stalledPs() {
    return stalledPs + stallUntil(nowPs());
  }

  /** What the wire itself counts, since the simulation began. Other counters give 0. */
  public final long count(Counter counter) {
    return switch (counter) {
      case TRANSMIT_WORDS -> words;
      case RECEIVE_WORDS -> inlet().words;
      case TRANSMIT_PACKETS -> packets;
      case RECEIVE_PACKETS -> inlet().packets;
      case UNICAST_TRANSMIT_PACKETS -> packets - rare.multicasts;
      case UNICAST_RECEIVE_PACKETS -> inlet().packets - inlet().multicasts;
      case MULTICAST_TRANSMIT_PACKETS -> rare.multicasts;
      case MULTICAST_RECEIVE_PACKETS -> inlet().multicasts;
      case TRANSMIT_DISCARDS -> rare.discards;
      case SYMBOL_ERRORS -> inlet().badBits();
      case RECEIVE_ERRORS -> inlet().badPackets();
      case TRANSMIT_WAIT -> waitTicks();
      default -> 0;
    };
  }

  public final long count(CounterDetail detail) {
    return switch (detail) {
      case INACTIVE -> rare.discards - rare.oversized - rare.expired;
      case NEIGHBOR_MTU -> rare.oversized;
      case LOCAL_PHYSICAL -> inlet().badPackets();
      case HOQ_LIFETIME -> rare.expired;
      default -> 0;
    };
  }

  /**
   * Sends management or link traffic, which needs no credit and goes ahead of all data that has not
   * begun. Returns when its last byte has left.
   */
  public final long sendUnmetered(int bytes) {
    if (isSendingTrain && busyUntilPs > nowPs()) {
      if (bytes > 0) {
        slipIn(bytes, 1);
      }
      rare().slippedUntilPs = Math.max(nowPs(), rare.slippedUntilPs) + wirePs(bytes);
      return rare.slippedUntilPs;
    }
    long startPs = Math.max(nowPs(), busyUntilPs);
    return bytes == 0 ? startPs : occupy(startPs, bytes, 1);
  }

  public final void countUnmetered(int bytes) {
    inlet().words += bytes >> 2;
    inlet().packets++;
  }

  final void plugInto(Wire other, boolean isSwitch, int number, long latencyPs) {
    hopPs = Math.toIntExact(latencyPs);
    far = other.inlet();
    farGroup = (byte) other.deviceGroup();
    isFarSwitch = isSwitch;
    plug = (char) number;
    inlet().plug = plug;
  }

  /** Returns when the last byte has left. The word counter leaves out the variant CRC. */
  final long occupy(long startPs, int bytes, int count) {
    stalledPs += stallUntil(startPs);
    words += DataPacket.words(bytes, count);
    packets += count;
    isSendingTrain = count > 1;
    busyUntilPs = startPs + wirePs(bytes);
    busyPs += busyUntilPs - startPs;
    return busyUntilPs;
  }

  /** Sends packets that do not wait for a train. They delay what follows it instead. */
  final void slipIn(int bytes, int count) {
    words += DataPacket.words(bytes, count);
    packets += count;
    busyPs += wirePs(bytes);
    busyUntilPs += busyUntilPs > nowPs() ? wirePs(bytes) : 0;
  }

  /** Counts the stall so far, before a waiting packet is thrown away. */
  final void endStall() {
    stalledPs += stallUntil(nowPs());
    busyUntilPs = Math.max(busyUntilPs, nowPs());
  }

  final void countMulticast() {
    rare().multicasts++;
  }

  final void countDiscard(CounterDetail cause, int count) {
    rare().discards += count;
    rare.oversized += cause == CounterDetail.NEIGHBOR_MTU ? count : 0;
    rare.expired += cause == CounterDetail.HOQ_LIFETIME ? count : 0;
  }

  final void setGbps(double gbps) {
    if (stalledPs() > 0) {
      long ticks = waitTicks();
      rare().earlierTicks = ticks;
      rare().earlierStalledPs = stalledPs();
    }
    byteTime = gbps == 0 ? 0 : (int) Math.round(Byte.SIZE * 1000 / gbps * (1 << FRACTION_BITS));
  }

  long warm() {
    return deviceGroup() + busyUntilPs + stalledPs;
  }

  private Rare rare() {
    rare = rare.equals(NOTHING) ? new Rare() : rare;
    return rare;
  }

  private long stallUntil(long timePs) {
    return Math.max(0, timePs - Math.max(busyUntilPs, waitingSincePs()));
  }

  private long waitTicks() {
    double wordPs = 4.0 * byteTime / (1 << FRACTION_BITS);
    return rare.earlierTicks
        + (byteTime == 0 ? 0 : (long) ((double) (stalledPs() - rare.earlierStalledPs) / wordPs));
  }
}
