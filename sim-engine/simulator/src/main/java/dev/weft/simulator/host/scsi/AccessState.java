package dev.weft.simulator.host.scsi;

import java.util.Locale;
import java.util.stream.Stream;

/** What a group of target ports can do for a logical unit, in ALUA. */
public enum AccessState {
  OPTIMISED(0x0, Sense.NONE),
  NON_OPTIMISED(0x1, Sense.NONE),
  STANDBY(0x2, Sense.STANDBY),
  UNAVAILABLE(0x3, Sense.UNAVAILABLE),
  TRANSITIONING(0xF, Sense.TRANSITIONING);

  final int code;

  /** What a command that it does not serve ends with. */
  @SuppressWarnings("ImmutableEnumChecker")
  final Sense refusal;

  AccessState(int code, Sense refusal) {
    this.code = code;
    this.refusal = refusal;
  }

  /** Whether a port gives this sense only because of its state. */
  public static boolean explains(Sense sense) {
    return Stream.of(values()).anyMatch(state -> !state.isActive() && state.refusal.equals(sense));
  }

  /** Any other code, such as that of offline, counts as unavailable. */
  static AccessState of(int code) {
    return Stream.of(values()).filter(state -> state.code == code).findFirst().orElse(UNAVAILABLE);
  }

  public boolean isActive() {
    return this == OPTIMISED || this == NON_OPTIMISED;
  }

  /** As in Linux's target, a standby port also describes the volume, so that sd can attach it. */
  boolean serves(Cdb cdb) {
    return isActive()
        || switch (cdb.opcode()) {
          case Cdb.INQUIRY, Cdb.REPORT_LUNS, Cdb.REQUEST_SENSE -> true;
          case Cdb.MAINTENANCE_IN -> cdb.serviceAction() == Cdb.REPORT_TARGET_PORT_GROUPS;
          case Cdb.MODE_SENSE_6, Cdb.MODE_SENSE_10, Cdb.READ_CAPACITY_10 -> this == STANDBY;
          case Cdb.SERVICE_ACTION_IN ->
              this == STANDBY && cdb.serviceAction() == Cdb.READ_CAPACITY_16;
          default -> false;
        };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
