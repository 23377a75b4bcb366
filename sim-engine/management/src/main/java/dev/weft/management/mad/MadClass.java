package dev.weft.management.mad;

/** The management classes of the general services, which use queue pair 1. */
public final class MadClass {
  public static final int SUBNET_ADMINISTRATION = 0x03;
  public static final int PERFORMANCE = 0x04;
  public static final int DEVICE_MANAGEMENT = 0x06;
  public static final int COMMUNICATION = 0x07;

  /** Mellanox's own class, which a device's firmware answers. */
  public static final int MELLANOX = 0x0A;

  public static final int CONGESTION_CONTROL = 0x21;

  private MadClass() {}
}
