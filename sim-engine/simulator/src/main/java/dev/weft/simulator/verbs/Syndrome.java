package dev.weft.simulator.verbs;

import dev.weft.simulator.kernel.Picos;

/** Why an acknowledgement is a negative one, as its header says it. */
final class Syndrome {
  static final byte NONE = 0;
  static final byte SEQUENCE_ERROR = 0x60;
  static final byte INVALID_REQUEST = 0x61;
  static final byte ACCESS_ERROR = 0x62;
  private static final int NOT_READY = 0x20;
  private static final int TIMER_MASK = 0x1F;
  private static final long TIMER_UNIT_PS = 5_000 * Picos.NANOSECOND;

  private Syndrome() {}

  static byte notReady(int timerCode) {
    return (byte) (NOT_READY | (timerCode & TIMER_MASK));
  }

  static boolean isNotReady(byte syndrome) {
    return (syndrome & ~TIMER_MASK) == NOT_READY;
  }

  /** Whether it ends the connection, at both ends. */
  static boolean isFatal(byte syndrome) {
    return syndrome > SEQUENCE_ERROR;
  }

  /**
   * The pause that a receiver asks for: 10, 20, 30, 40, 60, 80 µs and so on. Code 0 is the longest,
   * 655 ms.
   */
  static long pausePs(byte notReady) {
    int code = (notReady & TIMER_MASK) == 0 ? TIMER_MASK + 1 : notReady & TIMER_MASK;
    return code == 1 ? 2 * TIMER_UNIT_PS : ((2 + code % 2) * TIMER_UNIT_PS) << (code / 2);
  }

  static WorkRequest.Status atRequester(byte fatal) {
    return fatal == ACCESS_ERROR
        ? WorkRequest.Status.REMOTE_ACCESS_ERROR
        : WorkRequest.Status.REMOTE_INVALID_REQUEST;
  }

  static WorkRequest.Status atResponder(byte fatal) {
    return fatal == ACCESS_ERROR
        ? WorkRequest.Status.ACCESS_VIOLATED
        : WorkRequest.Status.INVALID_REQUEST;
  }
}
