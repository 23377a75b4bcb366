package dev.weft.topology.capture;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;

/** What a capture shows beside its cabling. A reader fills it in. It has no room for any key. */
public final class CaptureFacts {
  /** A port by its node's GUID, which a node name map leaves as it is. */
  public record Port(long nodeGuid, int number) {}

  /** One entry of a port's P_Key table. */
  public record PKey(int partition, boolean isFull, boolean isFirst) {}

  public record Manager(Port port, OptionalInt priority, boolean isMaster) {}

  /** What only some formats show. Files hold these names, so they must never change. */
  public enum Detail {
    COUNTERS,
    TABLES,
    P_KEYS,
    SUPPORTED_RATES,
    FIRMWARE,
    MANAGERS,
    PORT_STATES,
    LIDS
  }

  public final Set<Detail> shown = EnumSet.noneOf(Detail.class);

  /** Cabled ports that were in Init or Armed. */
  public final Set<Port> notActive = new HashSet<>();

  /** Ports whose LID is unknown, or belongs to another port of their adapter. */
  public final Set<Port> lidUnknown = new HashSet<>();

  public final List<Manager> managers = new ArrayList<>();
  public final Map<Port, List<PKey>> keys = new HashMap<>();

  /** The counters that are not 0, by perfquery's names. */
  public final Map<Port, Map<String, Long>> counters = new HashMap<>();

  /** The GUIDs of the switches that had adaptive routing on. */
  public final Set<Long> adaptiveSwitches = new HashSet<>();

  private OptionalLong subnetPrefix = OptionalLong.empty();
  private boolean isWrittenByHand;

  /** Empty for the default prefix. */
  public OptionalLong subnetPrefix() {
    return subnetPrefix;
  }

  /** An ibsim net file describes a fabric that is wanted, and not one that was seen. */
  public boolean isWrittenByHand() {
    return isWrittenByHand;
  }

  void setSubnetPrefix(long prefix) {
    subnetPrefix = OptionalLong.of(prefix);
  }

  void markWrittenByHand() {
    isWrittenByHand = true;
  }

  /** For a list of links with states, once its ports have been given to nodes. */
  void takeStates(List<LinkLine> lines) {
    shown.add(Detail.PORT_STATES);
    lines.stream()
        .map(LinkLine::near)
        .filter(port -> port.isWaiting)
        .forEach(port -> notActive.add(new Port(port.nodeGuid, port.number)));
  }
}
