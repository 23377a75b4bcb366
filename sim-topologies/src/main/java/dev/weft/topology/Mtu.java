package dev.weft.topology;

import java.util.Arrays;
import java.util.Optional;

/** The largest payload of one packet, smallest first. */
public enum Mtu {
  BYTES_256(256),
  BYTES_512(512),
  BYTES_1024(1024),
  BYTES_2048(2048),
  BYTES_4096(4096);

  public static final Mtu DEFAULT = BYTES_4096;

  private final int bytes;

  Mtu(int bytes) {
    this.bytes = bytes;
  }

  public static Optional<Mtu> ofBytes(long bytes) {
    return Arrays.stream(values()).filter(mtu -> mtu.bytes == bytes).findFirst();
  }

  /** By the number that MADs and OpenSM's files have for it. */
  public static Optional<Mtu> ofCode(int code) {
    return code >= 1 && code <= values().length
        ? Optional.of(values()[code - 1])
        : Optional.empty();
  }

  public int bytes() {
    return bytes;
  }

  public Mtu min(Mtu other) {
    return bytes <= other.bytes ? this : other;
  }

  @Override
  public String toString() {
    return Integer.toString(bytes);
  }
}
