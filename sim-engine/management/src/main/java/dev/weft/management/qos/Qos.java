package dev.weft.management.qos;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.SubnetPort;
import java.util.Map;
import java.util.Optional;

/** What the ports of a subnet are to do with their data lanes, and which paths use which. */
public record Qos(
    Map<PortKind, LaneSettings> byKind, Lifetimes lifetimes, Optional<QosPolicy> policy) {
  /** VL 15 carries no data, so a port discards what is mapped to it. */
  public static final int DROP = 15;

  static final int DATA_LANES = 15;

  /** How long a packet may be at the head of a switch's queue, as 4.096 µs × 2^n. */
  public record Lifetimes(int towardsSwitch, int towardsHost) {
    /** OpenSM's: about a second, and a quarter of that. */
    public static final Lifetimes DEFAULT = new Lifetimes(18, 16);
  }

  public Qos(Map<PortKind, LaneSettings> byKind, Lifetimes lifetimes) {
    this(byKind, lifetimes, Optional.empty());
  }

  public Qos with(Optional<QosPolicy> rules) {
    return new Qos(byKind, lifetimes, rules);
  }

  public LaneSettings at(PortKind kind) {
    return requireNonNull(byKind.get(kind));
  }

  public LaneSettings at(SubnetPort port) {
    return at(PortKind.of(port));
  }

  /** The most lanes that both ends of a link are allowed, as OperationalVLs has it. */
  public int maxLanesCode(SubnetPort one, SubnetPort other) {
    return Math.min(at(one).maxLanesCode(), at(other).maxLanesCode());
  }
}
