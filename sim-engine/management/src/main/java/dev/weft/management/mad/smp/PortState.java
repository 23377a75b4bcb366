package dev.weft.management.mad.smp;

import dev.weft.management.mad.Struct;

/** A port's logical state. Only link training reaches Init; only a subnet manager goes further. */
public enum PortState {
  DOWN(1, "Down"),
  INIT(2, "Init"),
  ARMED(3, "Armed"),
  ACTIVE(4, "Active");

  /** In a Set, of either the logical or the physical state. */
  public static final int NO_CHANGE = 0;

  private final int code;
  private final String title;

  PortState(int code, String title) {
    this.code = code;
    this.title = title;
  }

  public static PortState of(Struct portInfo) {
    return ofCode(portInfo.get(PortInfo.STATE));
  }

  public static PortState ofCode(int code) {
    return switch (code) {
      case 2 -> INIT;
      case 3 -> ARMED;
      case 4, 5 -> ACTIVE; // 5 is ActiveDefer: an active link riding out an error.
      default -> DOWN;
    };
  }

  public int code() {
    return code;
  }

  public boolean isAtLeast(PortState other) {
    return code >= other.code;
  }

  @Override
  public String toString() {
    return title;
  }
}
