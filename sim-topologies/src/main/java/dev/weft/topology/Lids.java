package dev.weft.topology;

/** The layout of the 16-bit space of local identifiers. */
public final class Lids {
  /** A port that has not been given a LID shows this one. */
  public static final int NONE = 0;

  public static final int MAX_UNICAST = 0xBFFF;
  public static final int FIRST_MULTICAST = 0xC000;

  /** Accepted by whichever port receives it. Directed routes use it. */
  public static final int PERMISSIVE = 0xFFFF;

  public static final int MAX_LMC = 7;

  private Lids() {}

  public static boolean isUnicast(int lid) {
    return lid > NONE && lid <= MAX_UNICAST;
  }

  /** Whether a port with this base LID and LMC answers to a LID. */
  public static boolean covers(int baseLid, int lmc, int lid) {
    return baseLid != NONE && (lid ^ baseLid) >>> lmc == 0;
  }
}
