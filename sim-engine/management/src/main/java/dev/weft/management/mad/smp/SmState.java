package dev.weft.management.mad.smp;

import dev.weft.management.mad.Struct;

/** A subnet manager's role, as {@link SmInfo} gives it. */
public enum SmState {
  INACTIVE(0),
  DISCOVERING(1),
  STANDBY(2),
  MASTER(3);

  private final int code;

  SmState(int code) {
    this.code = code;
  }

  public static SmState of(Struct smInfo) {
    return switch (smInfo.get(SmInfo.STATE)) {
      case 1 -> DISCOVERING;
      case 2 -> STANDBY;
      case 3 -> MASTER;
      default -> INACTIVE;
    };
  }

  public int code() {
    return code;
  }
}
