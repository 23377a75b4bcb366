package dev.weft.simulator.fabric.pma;

import dev.weft.management.mad.ClassPortInfo;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.perf.CounterDetail;
import dev.weft.management.mad.perf.Perf;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.Port;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The performance management agent that every device runs. */
public final class Pma implements Device.Agent {
  /** As 4.096 µs × 2^n: about a second. */
  private static final int RESPONSE_TIME = 18;

  @Override
  public boolean answer(Mad request, Port arrival) {
    request.respond(handle(request, arrival));
    return true;
  }

  private static int handle(Mad request, Port arrival) {
    if (request.get(Mad.BASE_VERSION) != Mad.VERSION
        || request.get(Mad.CLASS_VERSION) != Perf.VERSION) {
      return MadStatus.BAD_VERSION;
    }
    int method = request.get(Mad.METHOD);
    if (method != Mad.GET && method != Mad.SET) {
      return MadStatus.UNSUPPORTED_METHOD;
    }
    Struct data = Perf.data(request);
    boolean clears = method == Mad.SET;
    return switch (request.get(Mad.ATTRIBUTE)) {
      case ClassPortInfo.ATTRIBUTE ->
          clears ? MadStatus.UNSUPPORTED_ATTRIBUTE : describe(arrival.device(), data);
      case Perf.PORT_COUNTERS ->
          show(arrival, data, clears, Perf.COUNTER_SELECT_2, Counter::narrow);
      case Perf.PORT_COUNTERS_EXTENDED ->
          show(
              arrival,
              data,
              clears,
              Perf.EXTENDED_COUNTER_SELECT_2,
              counter -> Optional.of(counter.wide()));
      case Perf.PORT_RCV_ERROR_DETAILS, Perf.PORT_XMIT_DISCARD_DETAILS ->
          showDetails(arrival, data, clears, request.get(Mad.ATTRIBUTE));
      default -> MadStatus.UNSUPPORTED_ATTRIBUTE;
    };
  }

  private static int describe(Device device, Struct data) {
    int capabilities = Perf.HAS_EXTENDED_WIDTH | Perf.HAS_TRANSMIT_WAIT;
    data.fill(0);
    data.set(ClassPortInfo.BASE_VERSION, Mad.VERSION)
        .set(ClassPortInfo.CLASS_VERSION, Perf.VERSION)
        .set(
            ClassPortInfo.CAPABILITIES, capabilities | (device.isSwitch() ? Perf.HAS_ALL_PORTS : 0))
        .set(ClassPortInfo.CAPABILITIES_2, Perf.HAS_EXTENDED_ERRORS)
        .set(ClassPortInfo.RESPONSE_TIME, RESPONSE_TIME);
    return MadStatus.OK;
  }

  private static int show(
      Port arrival,
      Struct data,
      boolean clears,
      Field secondSelect,
      Function<Counter, Optional<Counter.Slot>> slots) {
    List<Port> ports = selected(arrival, data.get(Perf.PORT_SELECT));
    if (ports.isEmpty()) {
      return MadStatus.INVALID_VALUE;
    }
    long selected =
        data.get(Perf.COUNTER_SELECT) | (data.getLong(secondSelect) << Perf.COUNTER_SELECT.bits());
    for (Counter counter : Counter.values()) {
      Counter.Slot slot = slots.apply(counter).orElse(null);
      if (slot != null) {
        if (clears && ((selected >>> slot.selectBit()) & 1) != 0) {
          ports.forEach(port -> port.counters().clear(counter));
        }
        long sum = ports.stream().mapToLong(port -> port.counters().get(counter)).sum();
        data.set(slot.field(), slot.saturate(sum));
      }
    }
    return MadStatus.OK;
  }

  private static int showDetails(Port arrival, Struct data, boolean clears, int attribute) {
    List<Port> ports = selected(arrival, data.get(Perf.PORT_SELECT));
    if (ports.isEmpty()) {
      return MadStatus.INVALID_VALUE;
    }
    for (CounterDetail detail : CounterDetail.values()) {
      if (detail.attribute() == attribute) {
        Counter.Slot slot = detail.slot();
        if (clears && ((data.get(Perf.COUNTER_SELECT) >>> slot.selectBit()) & 1) != 0) {
          ports.forEach(port -> port.counters().clear(detail));
        }
        data.set(
            slot.field(),
            slot.saturate(ports.stream().mapToLong(port -> port.counters().get(detail)).sum()));
      }
    }
    return MadStatus.OK;
  }

  /** As in PortInfo, 0 on an end node is the port that the request came in by. */
  private static List<Port> selected(Port arrival, int number) {
    Device device = arrival.device();
    if (number == Perf.ALL_PORTS && device.isSwitch()) {
      return IntStream.rangeClosed(1, device.node().portCount()).mapToObj(device::port).toList();
    }
    if (number == 0) {
      return List.of(arrival.endPort());
    }
    return device.hasPort(number) ? List.of(device.port(number)) : List.of();
  }
}
