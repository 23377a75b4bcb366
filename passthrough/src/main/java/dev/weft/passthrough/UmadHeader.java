package dev.weft.passthrough;

/**
 * The offsets in Linux's {@code ib_user_mad}, which goes before each MAD. The queue pair, the
 * Q_Key, the LID, the GID and the flow label are big-endian, and the rest in the machine's order.
 */
public final class UmadHeader {
  public static final int AGENT = 0;
  public static final int STATUS = 4;
  public static final int TIMEOUT = 8;
  public static final int RETRIES = 12;
  public static final int LENGTH = 16;
  public static final int QUEUE_PAIR = 20;
  public static final int Q_KEY = 24;
  public static final int LID = 28;
  public static final int SERVICE_LEVEL = 30;
  public static final int HAS_GRH = 32;
  public static final int GID_INDEX = 33;
  public static final int HOP_LIMIT = 34;
  public static final int TRAFFIC_CLASS = 35;
  public static final int GID = 36;
  public static final int FLOW_LABEL = 52;
  public static final int PARTITION_INDEX = 56;
  public static final int BYTES = 64;

  private UmadHeader() {}
}
