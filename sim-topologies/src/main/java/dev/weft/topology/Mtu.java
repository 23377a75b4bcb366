package dev.weft.topology;

import java.util.List;
import java.util.Optional;

/** The largest payload of one packet, smallest first. */
public enum Mtu {
  BYTES_256(256),
  BYTES_512(512),
  BYTES_1024(1024),
  BYTES_2048(2048),
  BYTES_4096(4096);

  public static final Mtu DEFAULT = BYTES_4096;

  private static final List<Mtu> BY_CODE = List.of(values());

  private final int bytes;

  Mtu(int bytes) {
    this.bytes = bytes;
  }

  public static Optional<Mtu> ofBytes(long bytes) {
    return ofCode(Long.numberOfTrailingZeros(bytes / 128)).filter(mtu -> mtu.bytes == bytes);
  }

  /** By the number that MADs and OpenSM's files have for it. */
  public static Optional<Mtu> ofCode(int code) {
    return code >= 1 && code <= BY_CODE.size()
        ? Optional.of(BY_CODE.get(code - 1))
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
