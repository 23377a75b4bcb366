package dev.weft.management.sm;

import java.util.List;
import java.util.stream.Stream;

/**
 * The secrets of a subnet manager.
 *
 * @param mKey what every end port is given; 0 leaves ports open
 * @param protection from 0 to 3: how much a port hides from whoever lacks its key
 * @param leaseSeconds how long a port that sees only wrong keys keeps hiding; 0 is for ever
 * @param previousMKeys keys that ports may still hold
 * @param smKey what managers know each other by, and the SA its trusted callers
 * @param ccKey what is shown to the agents of congestion control
 */
public record SmKeys(
    long mKey, int protection, int leaseSeconds, List<Long> previousMKeys, long smKey, long ccKey) {
  /** OpenSM's defaults. It ignores a manager with another SM_Key than its own. */
  public static final SmKeys DEFAULT = new SmKeys(0, 0, 0, List.of(), 1, 0);

  /** The M_Keys in the order in which they are tried. */
  List<Long> mKeys() {
    return Stream.concat(Stream.of(mKey), previousMKeys.stream()).distinct().toList();
  }

  @Override
  public String toString() {
    return "keys at protection level " + protection;
  }
}
