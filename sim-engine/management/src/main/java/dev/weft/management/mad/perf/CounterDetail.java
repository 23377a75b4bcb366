package dev.weft.management.mad.perf;

import dev.weft.management.mad.Field;
import java.util.List;
import java.util.stream.Stream;

/** The causes that PortRcvErrorDetails and PortXmitDiscardDetails split a port's counters into. */
@SuppressWarnings("ImmutableEnumChecker") // A slot is a record of numbers and a string.
public enum CounterDetail {
  LOCAL_PHYSICAL("PortLocalPhysicalErrors", 0, Counter.RECEIVE_ERRORS),
  MALFORMED_PACKET("PortMalformedPktErrors", 1, Counter.RECEIVE_ERRORS),
  BUFFER_OVERRUN("PortBufferOverrunErrors", 2, Counter.RECEIVE_ERRORS),
  DLID_MAPPING("PortDLIDMappingErrors", 3, Counter.SWITCH_RELAY_ERRORS),
  VL_MAPPING("PortVLMappingErrors", 4, Counter.SWITCH_RELAY_ERRORS),
  LOOPING("PortLoopingErrors", 5, Counter.SWITCH_RELAY_ERRORS),
  INACTIVE("PortInactiveDiscards", 0, Counter.TRANSMIT_DISCARDS),
  NEIGHBOR_MTU("PortNeighborMTUDiscards", 1, Counter.TRANSMIT_DISCARDS),
  SWITCH_LIFETIME("PortSwLifetimeLimitDiscards", 2, Counter.TRANSMIT_DISCARDS),
  HOQ_LIFETIME("PortSwHOQLifetimeLimitDiscards", 3, Counter.TRANSMIT_DISCARDS);

  private final Counter.Slot slot;
  private final Counter total;

  CounterDetail(String title, int position, Counter total) {
    slot = new Counter.Slot(new Field(title, 32 + position * Short.SIZE, Short.SIZE), position);
    this.total = total;
  }

  /** The causes of a counter, which most have none of. */
  public static List<CounterDetail> of(Counter counter) {
    return Stream.of(values()).filter(detail -> detail.total == counter).toList();
  }

  public Counter total() {
    return total;
  }

  public int attribute() {
    return total == Counter.TRANSMIT_DISCARDS
        ? Perf.PORT_XMIT_DISCARD_DETAILS
        : Perf.PORT_RCV_ERROR_DETAILS;
  }

  public Counter.Slot slot() {
    return slot;
  }
}
