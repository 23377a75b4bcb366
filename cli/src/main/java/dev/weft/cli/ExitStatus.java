package dev.weft.cli;

/** What the process's exit status means. */
final class ExitStatus {
  static final int GOOD = 0;

  /**
   * The command did its work, and the answer is bad: an unmet expectation, failed traffic, a
   * difference, an error found.
   */
  static final int FAILED = 1;

  static final int BAD_INPUT = 2;
  static final int ENVIRONMENT = 3;

  /** A fault in weft itself. */
  static final int INTERNAL = 70;

  private ExitStatus() {}

  static int of(boolean isGood) {
    return isGood ? GOOD : FAILED;
  }
}
