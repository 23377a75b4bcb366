package dev.weft.simulator.fabric.model;

import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The parameters of a fabric, and of the nodes and links that have their own.
 *
 * @param byPort for the cable in a port
 */
public record FabricModel(
    Parameters usual, Map<Integer, Parameters> byNode, Map<PortRef, Parameters> byPort) {
  public static final FabricModel CALIBRATED = new FabricModel(Parameters.CALIBRATED);
  public static final FabricModel IDEAL = new FabricModel(Parameters.IDEAL);

  /** A signal travels at two thirds of the speed of light, in copper and in glass. */
  private static final double PS_PER_METRE = 5_000;

  private static final int LEAST_BUFFER_BYTES = 32 * 1024;

  /** Buffers are built for cables up to this long. A longer one runs short of credits. */
  private static final double LONGEST_BUFFERED_METRES = 100;

  /** So many latencies of a link cover a credit's round trip and the packet's own time. */
  private static final int BUFFERED_HOPS = 4;

  /** One direction of a link. */
  public record Hop(Parameters cable, Parameters receiver, boolean isToSwitch) {
    /** From a byte leaving one device until the next can act on it. */
    public long latencyPs() {
      return latencyPs(cable.get(Parameter.CABLE_LENGTH));
    }

    /** The receiver's buffer for each lane. */
    public int bufferBytes(Rate rate) {
      int stated = (int) receiver.get(Parameter.BUFFER_SIZE);
      long coveredPs =
          BUFFERED_HOPS
              * latencyPs(Math.min(cable.get(Parameter.CABLE_LENGTH), LONGEST_BUFFERED_METRES));
      return stated != 0
          ? stated
          : (int)
              Math.max(
                  LEAST_BUFFER_BYTES, rate.dataGbps() * (double) coveredPs / (Byte.SIZE * 1000));
    }

    private long latencyPs(double metres) {
      return Math.round(metres * PS_PER_METRE)
          + receiver.picos(isToSwitch ? Parameter.SWITCH_LATENCY : Parameter.ADAPTER_LATENCY);
    }
  }

  public FabricModel(Parameters usual) {
    this(usual, Map.of(), Map.of());
  }

  public Parameters ofNode(int node) {
    return byNode.isEmpty() ? usual : byNode.getOrDefault(node, usual);
  }

  /** A cable between ports that differ in their parameters takes those of its lesser end. */
  public Hop hop(PortRef from, PortRef to, boolean isToSwitch) {
    boolean isFromLesser = from.compareTo(to) < 0;
    Parameters cable =
        byPort.getOrDefault(
            isFromLesser ? from : to, byPort.getOrDefault(isFromLesser ? to : from, usual));
    return new Hop(cable, ofNode(to.node()), isToSwitch);
  }

  /** The shortest and the longest hop that cables could make, wherever they are plugged in. */
  public LongSummaryStatistics hopLatencies() {
    LongSummaryStatistics range = new LongSummaryStatistics();
    for (Parameter device : List.of(Parameter.SWITCH_LATENCY, Parameter.ADAPTER_LATENCY)) {
      for (Parameters cable : extremes(byPort.values(), Parameter.CABLE_LENGTH)) {
        for (Parameters node : extremes(byNode.values(), device)) {
          range.accept(new Hop(cable, node, device == Parameter.SWITCH_LATENCY).latencyPs());
        }
      }
    }
    return range;
  }

  private List<Parameters> extremes(Collection<Parameters> own, Parameter by) {
    List<Parameters> all = Stream.concat(Stream.of(usual), own.stream()).toList();
    Comparator<Parameters> order = Comparator.comparingDouble(each -> each.get(by));
    return List.of(Collections.min(all, order), Collections.max(all, order));
  }
}
