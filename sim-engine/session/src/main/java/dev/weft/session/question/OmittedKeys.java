package dev.weft.session.question;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts that a result leaves out by making them null. */
final class OmittedKeys {
  private OmittedKeys() {}

  static <T> @Nullable List<T> unlessEmpty(List<T> items) {
    return items.isEmpty() ? null : items;
  }

  static @Nullable Boolean staticRoutesOnly(List<String> adaptiveSwitches) {
    return adaptiveSwitches.isEmpty() ? null : true;
  }
}
