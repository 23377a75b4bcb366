package dev.weft.sm;

import dev.weft.takeover.SaState;
import java.util.Optional;
import java.util.function.Consumer;

/** What this manager's SA served when it last ran, since no device holds that. */
public record SaMemory(Optional<SaState> saved, Consumer<SaState> save) {
  public static final SaMemory NONE = new SaMemory(Optional.empty(), served -> {});
}
