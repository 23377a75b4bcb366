package dev.weft.topology.capture;

import dev.weft.topology.Rate;
import dev.weft.topology.input.Location;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A line of a list of links: a port and, if it has a cable, the port at the other end.
 *
 * @param rate null where the tool itself did not know
 * @param isSpeedAssumed whether the line gives only the width
 */
record LinkLine(
    SeenPort near, @Nullable SeenPort far, @Nullable Rate rate, boolean isSpeedAssumed) {
  /** Far beyond two descriptions, and short enough for any pattern. */
  private static final int MAX_LENGTH = 1024;

  LinkLine(SeenPort near, @Nullable SeenPort far, @Nullable Rate rate) {
    this(near, far, rate, false);
  }

  /** Matches all of the current line, which is known to be one of {@code tool}'s. */
  static Matcher match(Pattern pattern, LineCursor in, String tool) {
    String line = in.line().replace('\u00a0', ' ');
    Matcher matcher = pattern.matcher(line);
    if (line.length() > MAX_LENGTH || !matcher.matches()) {
      throw in.error("this line of " + tool + " is damaged or cut off");
    }
    return matcher;
  }

  /** A width such as {@code 4x} and a speed's name, or null if either is question marks. */
  static @Nullable Rate rate(String width, String speed, Location location) {
    return width.contains("?") || speed.contains("?") ? null : Rate.parse(width + speed, location);
  }

  Stream<SeenPort> ends() {
    return far == null ? Stream.of(near) : Stream.of(near, far);
  }
}
