package dev.weft.session.analysis.check;

import java.util.Locale;

/** How much a finding matters, most first. */
public enum Severity {
  /** Traffic is lost, or can be at any moment. */
  ERROR,
  /** The fabric works, but worse than it could. */
  WARNING,
  /** It may well be meant. */
  INFO;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
