package dev.weft.topology;

import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What a device runs, as far as it is known.
 *
 * @param psid names the board that the image was built for, or is empty
 */
public record Firmware(int major, int minor, int subMinor, String psid) {
  public static final Firmware UNKNOWN = new Firmware(0, 0, 0, "");
  public static final int MAX_PSID_BYTES = 16;

  /** A PSID is shown in reports and in sysfs, so it is one word of printable ASCII. */
  public static boolean isPsid(String text) {
    return text.length() <= MAX_PSID_BYTES && text.chars().allMatch(c -> c > ' ' && c <= '~');
  }

  public static String parsePsid(String text, Location location) {
    if (!isPsid(text)) {
      throw location.error(
          Quotes.of(text)
              + " is not a PSID: write up to 16 ASCII characters without a space, as in MT_0000000223");
    }
    return text;
  }

  /** Reads a version such as 28.40.1000. */
  public static Firmware parse(String text, Location location) {
    if (!text.matches("\\d{1,9}\\.\\d{1,9}\\.\\d{1,9}")) {
      throw location.error(
          Quotes.withoutHex(text)
              + " is not a firmware version: write three numbers, as in 28.40.1000");
    }
    int[] parts = Stream.of(text.split("\\.")).mapToInt(Integer::parseInt).toArray();
    return new Firmware(parts[0], parts[1], parts[2], "");
  }

  /** Takes what a device has reported, and leaves out a part that makes no sense. */
  public static Firmware reported(long major, long minor, long subMinor, String psid) {
    String board = isPsid(psid.strip()) ? psid.strip() : "";
    return LongStream.of(major, minor, subMinor).allMatch(part -> part >= 0 && part < 1_000_000_000)
        ? new Firmware((int) major, (int) minor, (int) subMinor, board)
        : UNKNOWN.withPsid(board);
  }

  public boolean hasVersion() {
    return (major | minor | subMinor) != 0;
  }

  /** As Linux's mlx5 driver writes it. */
  public String version() {
    return String.format(Locale.ROOT, "%d.%d.%04d", major, minor, subMinor);
  }

  public Firmware withPsid(String other) {
    return new Firmware(major, minor, subMinor, other);
  }
}
