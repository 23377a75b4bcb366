package dev.weft.topology;

import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.input.Spelling;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A link's width and speed, written as the stock tools write it: {@code 4xHDR}. */
@SuppressWarnings("EnumOrdinal") // Only to find a place in a table.
public record Rate(Width width, Speed speed) {
  public static final Rate SLOWEST = new Rate(Width.X1, Speed.SDR);
  public static final Rate DEFAULT = new Rate(Width.X4, Speed.HDR);

  private static final Map<String, Rate> BY_LOWER_CASE_NAME = new LinkedHashMap<>();

  private static final Rate[][] BY_WIDTH_AND_SPEED =
      new Rate[Width.values().length][Speed.values().length];
  private static final int FIRST_CODE = 2;
  private static final List<String> BY_CODE =
      List.of(
          ("1xSDR 4xSDR 12xSDR 1xDDR 4xDDR 4xQDR 12xDDR 8xQDR 12xQDR 1xFDR 4xFDR 8xFDR 12xFDR"
                  + " 1xEDR 4xEDR 4xHDR 12xEDR 2xFDR 1xHDR 4xNDR 12xHDR 4xXDR 12xNDR")
              .split(" "));

  static {
    for (Width width : Width.values()) {
      for (Speed speed : Speed.values()) {
        Rate rate = new Rate(width, speed);
        BY_WIDTH_AND_SPEED[width.ordinal()][speed.ordinal()] = rate;
        BY_LOWER_CASE_NAME.put(rate.toString().toLowerCase(Locale.ROOT), rate);
      }
    }
  }

  /** A shared instance, since every port of a large fabric keeps its rate. */
  public static Rate of(Width width, Speed speed) {
    return BY_WIDTH_AND_SPEED[width.ordinal()][speed.ordinal()];
  }

  /** Looks a rate up by name, in any letter case and with or without a space after the width. */
  public static Optional<Rate> named(String text) {
    return Optional.ofNullable(
        BY_LOWER_CASE_NAME.get(text.replace(" ", "").toLowerCase(Locale.ROOT)));
  }

  /** The most familiar link of the rate that the SA and OpenSM's files mean by a number. */
  public static Optional<Rate> ofCode(int code) {
    return code >= FIRST_CODE && code < FIRST_CODE + BY_CODE.size()
        ? named(BY_CODE.get(code - FIRST_CODE))
        : Optional.empty();
  }

  /** Like {@link #named}, but refuses what is not a rate. */
  public static Rate parse(String text, Location location) {
    return named(text).orElseThrow(() -> location.error(unknown(text)));
  }

  private static String unknown(String text) {
    String withWidth =
        switch (text.toUpperCase(Locale.ROOT)) {
          // Trade names for half a port.
          case "HDR100" -> "2xHDR";
          case "NDR200" -> "2xNDR";
          default -> text.isEmpty() || Character.isDigit(text.charAt(0)) ? text : "4x" + text;
        };
    return "unknown rate %s: a rate is a width %s and a speed %s%s"
        .formatted(
            Quotes.of(text),
            Arrays.toString(Width.values()),
            Arrays.toString(Speed.values()),
            Spelling.hint(
                withWidth, BY_LOWER_CASE_NAME.values().stream().map(Rate::toString).toList()));
  }

  public double dataGbps() {
    return width.lanes() * speed.dataGbps();
  }

  /** The narrower width at the slower speed: what two ends have in common. */
  public Rate min(Rate other) {
    return of(
        width.compareTo(other.width) <= 0 ? width : other.width,
        speed.compareTo(other.speed) <= 0 ? speed : other.speed);
  }

  /** The wider width at the faster speed: what a port needs to run at either rate. */
  public Rate max(Rate other) {
    if (equals(other)) {
      return this;
    }
    return of(
        width.compareTo(other.width) >= 0 ? width : other.width,
        speed.compareTo(other.speed) >= 0 ? speed : other.speed);
  }

  // Linking a record's own hashCode and equals would add 15 ms to every run.
  @Override
  public int hashCode() {
    return 31 * width.ordinal() + speed.ordinal();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Rate same && width == same.width && speed == same.speed;
  }

  @Override
  public String toString() {
    return width.toString() + speed;
  }
}
