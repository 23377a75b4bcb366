package dev.weft.management.mad.sa;

/** The status codes of subnet administration. */
public final class SaStatus {
  public static final int NO_RESOURCES = 0x0100;
  public static final int INVALID_REQUEST = 0x0200;
  public static final int NO_RECORDS = 0x0300;
  public static final int TOO_MANY_RECORDS = 0x0400;
  public static final int INVALID_GID = 0x0500;
  public static final int TOO_FEW_COMPONENTS = 0x0600;

  private SaStatus() {}
}
