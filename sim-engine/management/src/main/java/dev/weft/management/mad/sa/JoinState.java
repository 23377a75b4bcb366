package dev.weft.management.mad.sa;

/** The bits of a membership of a multicast group. A port may hold several. */
public final class JoinState {
  public static final int FULL = 1;

  /** Receives and sends, but does not keep the group in being. */
  public static final int NON_MEMBER = 2;

  public static final int SEND_ONLY = 4;
  public static final int SEND_ONLY_FULL = 8;

  private JoinState() {}

  /** Whether such a member may create a group, and keeps it in being. */
  public static boolean isFull(int state) {
    return (state & (FULL | SEND_ONLY_FULL)) != 0;
  }

  public static boolean receives(int state) {
    return (state & (FULL | NON_MEMBER)) != 0;
  }
}
