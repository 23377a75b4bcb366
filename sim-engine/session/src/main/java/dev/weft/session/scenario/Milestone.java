package dev.weft.session.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Something that happens once, or turns out never to. */
final class Milestone {
  private final List<Consumer<Optional<String>>> listeners = new ArrayList<>();
  private boolean isDecided;
  private Optional<String> obstacle = Optional.empty();

  /** {@code then} gets the reason if it will never happen. Listeners run in the order given. */
  void whenDecided(Consumer<Optional<String>> then) {
    if (isDecided) {
      then.accept(obstacle);
    } else {
      listeners.add(then);
    }
  }

  /** Only the first call counts. */
  void decide(Optional<String> whyNever) {
    if (!isDecided) {
      isDecided = true;
      obstacle = whyNever;
      listeners.forEach(listener -> listener.accept(whyNever));
      listeners.clear();
    }
  }
}
