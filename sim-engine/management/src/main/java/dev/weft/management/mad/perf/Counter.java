package dev.weft.management.mad.perf;

import dev.weft.management.mad.Field;
import java.util.Optional;

/** The counters of a port, and where each lies in the two attributes that show it. */
@SuppressWarnings("ImmutableEnumChecker") // Slots are records of numbers and a string.
public enum Counter {
  SYMBOL_ERRORS("SymbolErrorCounter", 32, 16, 0, 576, 16),
  LINK_RECOVERIES("LinkErrorRecoveryCounter", 48, 8, 1, 640, 17),
  LINK_DOWNED("LinkDownedCounter", 56, 8, 2, 704, 18),
  RECEIVE_ERRORS("PortRcvErrors", 64, 16, 3, 768, 19),
  REMOTE_PHYSICAL_ERRORS("PortRcvRemotePhysicalErrors", 80, 16, 4, 832, 20),
  SWITCH_RELAY_ERRORS("PortRcvSwitchRelayErrors", 96, 16, 5, 896, 21),
  TRANSMIT_DISCARDS("PortXmitDiscards", 112, 16, 6, 960, 22),
  TRANSMIT_CONSTRAINT_ERRORS("PortXmitConstraintErrors", 128, 8, 7, 1024, 23),
  RECEIVE_CONSTRAINT_ERRORS("PortRcvConstraintErrors", 136, 8, 8, 1088, 24),
  LINK_INTEGRITY_ERRORS("LocalLinkIntegrityErrors", 152, 4, 9, 1152, 25),
  BUFFER_OVERRUNS("ExcessiveBufferOverrunErrors", 156, 4, 10, 1216, 26),
  VL15_DROPPED("VL15Dropped", 176, 16, 11, 1280, 27),
  TRANSMIT_WORDS("PortXmitData", 192, 32, 12, 64, 0),
  RECEIVE_WORDS("PortRcvData", 224, 32, 13, 128, 1),
  TRANSMIT_PACKETS("PortXmitPkts", 256, 32, 14, 192, 2),
  RECEIVE_PACKETS("PortRcvPkts", 288, 32, 15, 256, 3),
  TRANSMIT_WAIT("PortXmitWait", 320, 32, 16, 1344, 28),
  UNICAST_TRANSMIT_PACKETS("PortUnicastXmitPkts", 320, 4),
  UNICAST_RECEIVE_PACKETS("PortUnicastRcvPkts", 384, 5),
  MULTICAST_TRANSMIT_PACKETS("PortMulticastXmitPkts", 448, 6),
  MULTICAST_RECEIVE_PACKETS("PortMulticastRcvPkts", 512, 7);

  /**
   * A counter's place in one attribute.
   *
   * @param selectBit in CounterSelect or, from 16 up, in CounterSelect2
   */
  public record Slot(Field field, int selectBit) {
    /** A count as this place shows it: it sticks at the largest value that fits. */
    public long saturate(long count) {
      return Long.compareUnsigned(count, field.max()) < 0 ? count : field.max();
    }
  }

  private final Optional<Slot> narrow;
  private final Slot wide;

  Counter(String title, int offset, int bits, int selectBit, int wideOffset, int wideSelectBit) {
    narrow = Optional.of(new Slot(new Field(title, offset, bits), selectBit));
    wide = new Slot(new Field(title, wideOffset, Long.SIZE), wideSelectBit);
  }

  Counter(String title, int wideOffset, int wideSelectBit) {
    narrow = Optional.empty();
    wide = new Slot(new Field(title, wideOffset, Long.SIZE), wideSelectBit);
  }

  /** Its place in PortCounters, where it sticks at its largest value. */
  public Optional<Slot> narrow() {
    return narrow;
  }

  /** Its place in PortCountersExtended. */
  public Slot wide() {
    return wide;
  }

  /** The name that {@code perfquery} prints. */
  @Override
  public String toString() {
    return wide.field().name();
  }
}
