package dev.weft.simulator.host.ipoib.wire;

import dev.weft.management.mad.sa.Gid;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An IPv4 address. */
public record IpAddress(int bits) {
  /** Some programs take a leading zero for octal, so none is allowed. */
  private static final Pattern FORM =
      Pattern.compile("(?:0|[1-9]\\d{0,2})(?:\\.(?:0|[1-9]\\d{0,2})){3}");

  public static Optional<IpAddress> parse(String text) {
    if (!FORM.matcher(text).matches()) {
      return Optional.empty();
    }
    int[] octets = Stream.of(text.split("\\.", -1)).mapToInt(Integer::parseInt).toArray();
    return IntStream.of(octets).allMatch(octet -> octet <= 0xFF)
        ? Optional.of(
            new IpAddress(IntStream.of(octets).reduce(0, (high, low) -> high << Byte.SIZE | low)))
        : Optional.empty();
  }

  public boolean isMulticast() {
    return bits >>> 28 == 0xE;
  }

  /** The group that carries this multicast address on the link of a broadcast group. */
  public Gid groupOn(Gid broadcast) {
    return new Gid(broadcast.prefix(), bits & 0x0FFF_FFFF);
  }

  @Override
  public String toString() {
    return (bits >>> 24)
        + "."
        + (bits >>> 16 & 0xFF)
        + "."
        + (bits >>> 8 & 0xFF)
        + "."
        + (bits & 0xFF);
  }
}
