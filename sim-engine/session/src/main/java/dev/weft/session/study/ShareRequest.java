package dev.weft.session.study;

import dev.weft.api.result.StudyShare;
import java.util.Optional;
import java.util.stream.IntStream;

/** Asks for one of {@code count} shares of a study, counted from 1. */
public record ShareRequest(int number, int count) {
  /** The items of a study that a share does, or all of them. The shares take them in turn. */
  public static IntStream indexes(Optional<ShareRequest> share, int items) {
    return IntStream.range(0, items)
        .filter(index -> share.isEmpty() || index % share.get().count == share.get().number - 1);
  }

  /** What marks this share's result, so that it can be merged. */
  public StudyShare mark(String command, Fingerprint study) {
    return new StudyShare(command, study.finish(), number, count);
  }
}
