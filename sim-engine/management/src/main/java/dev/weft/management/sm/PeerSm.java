package dev.weft.management.sm;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.event.NodeNaming;
import dev.weft.management.event.NodePort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.SmInfo;
import dev.weft.management.mad.smp.SmState;
import java.util.Comparator;
import java.util.Locale;

/**
 * Another subnet manager, as its SMInfo describes it.
 *
 * @param isSilent it gave none, and is taken for a master that outranks all others
 */
public record PeerSm(SubnetPort port, int priority, SmState state, boolean isSilent) {
  /** What an event keeps of a manager. */
  public record Id(NodePort port, int priority, SmState state, boolean isSilent) {
    String describe(NodeNaming names) {
      return describeOn(names.of(port));
    }

    private String describeOn(Object portName) {
      String role = state.name().toLowerCase(Locale.ROOT) + ", priority " + priority;
      return "the subnet manager on %s (%s)"
          .formatted(portName, isSilent ? "it does not answer, and may be master" : role);
    }
  }

  PeerSm(SubnetPort port, int priority, SmState state) {
    this(port, priority, state, false);
  }

  static PeerSm silent(SubnetPort port) {
    return new PeerSm(port, Integer.MAX_VALUE, SmState.MASTER, true);
  }

  /** From the lowest rank to the highest: higher priority wins, and then lower GUID. */
  static final Comparator<PeerSm> BY_RANK =
      Comparator.comparingInt(PeerSm::priority)
          .thenComparing(
              peer -> peer.port.guid(), (one, other) -> Long.compareUnsigned(other, one));

  static PeerSm of(SubnetPort port, Struct smInfo) {
    return new PeerSm(port, smInfo.get(SmInfo.PRIORITY), SmState.of(smInfo));
  }

  boolean isMaster() {
    return state == SmState.MASTER;
  }

  /** Of two managers on one port, the one that was there first has the higher rank. */
  boolean outranks(PeerSm other) {
    return state != SmState.INACTIVE && BY_RANK.compare(this, other) >= 0;
  }

  /** Whether a manager that is not master must leave the subnet to this one. */
  boolean precedes(PeerSm other) {
    return isMaster() || outranks(other);
  }

  Id id() {
    return new Id(port.id(), priority, state, isSilent);
  }

  @Override
  public String toString() {
    return id().describeOn(port);
  }
}
