package dev.weft.api.result;

/**
 * One share of a study, as its result records it.
 *
 * @param study a fingerprint, which only the shares of one study have in common
 * @param number from 1 to {@code of}
 */
public record StudyShare(String command, String study, int number, int of) {
  @Override
  public String toString() {
    return "shard " + number + "/" + of;
  }
}
