package dev.weft.management.discovery;

import java.util.Optional;

/** Something that could not be read or done, and the node or port that it concerns. */
public record Problem(String place, String cause, Optional<Recheck> recheck) {
  public static Problem at(Object place, Object cause) {
    return new Problem(place.toString(), cause.toString(), Optional.empty());
  }

  /** This problem, which may be over once a request succeeds. */
  public Problem until(Recheck request) {
    return new Problem(place, cause, Optional.of(request));
  }

  @Override
  public String toString() {
    return place + ": " + cause;
  }
}
