package dev.weft.management.discovery;

import java.util.List;
import java.util.function.Consumer;

/** Runs steps that wait for MADs one after another, without nesting their callbacks. */
public final class AsyncSteps {
  private AsyncSteps() {}

  /** Each step gets the action that starts the next. A step may end the chain by ignoring it. */
  public static void run(List<Consumer<Runnable>> steps, Runnable then) {
    if (steps.isEmpty()) {
      then.run();
    } else {
      steps.get(0).accept(() -> run(steps.subList(1, steps.size()), then));
    }
  }

  /** The callback for a step that has a result. */
  public static <T> Consumer<T> keep(Consumer<T> store, Runnable next) {
    return store.andThen(result -> next.run());
  }
}
