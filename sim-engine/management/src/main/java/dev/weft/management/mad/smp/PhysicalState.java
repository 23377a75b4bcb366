package dev.weft.management.mad.smp;

/** The values of {@link PortInfo#PHYSICAL_STATE} that a port rests in. */
public final class PhysicalState {
  public static final int SLEEP = 1;
  public static final int POLLING = 2;
  public static final int DISABLED = 3;
  public static final int LINK_UP = 5;

  private PhysicalState() {}
}
