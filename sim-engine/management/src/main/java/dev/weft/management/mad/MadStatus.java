package dev.weft.management.mad;

/** The status codes that all management classes share. */
public final class MadStatus {
  public static final int OK = 0;
  public static final int BUSY = 0x0001;
  public static final int BAD_VERSION = 0x0004;
  public static final int UNSUPPORTED_METHOD = 0x0008;
  public static final int UNSUPPORTED_ATTRIBUTE = 0x000C;
  public static final int INVALID_VALUE = 0x001C;

  private MadStatus() {}

  public static String describe(int status) {
    String meaning =
        switch (status) {
          case OK -> "success";
          case BUSY -> "busy";
          case BAD_VERSION -> "unsupported class or version";
          case UNSUPPORTED_METHOD -> "unsupported method";
          case UNSUPPORTED_ATTRIBUTE -> "unsupported attribute for this method";
          case INVALID_VALUE -> "invalid value in the attribute or its modifier";
          default -> "no standard meaning";
        };
    return "status 0x%04x (%s)".formatted(status, meaning);
  }
}
