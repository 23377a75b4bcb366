package dev.weft.management.ring;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries the end of a piece of work, good or bad, to another thread. It and the task that hands it
 * over are made beforehand, as work that fills the heap leaves no room for them.
 */
public final class WorkOutcome<T> {
  private final Supplier<T> work;
  private @Nullable T value;
  private @Nullable RuntimeException exception;
  private @Nullable Error error;

  public WorkOutcome(Supplier<T> work) {
    this.work = work;
  }

  /** Does the work, and keeps what it returns or throws. */
  public void reach() {
    try {
      value = work.get();
    } catch (RuntimeException e) {
      exception = e;
    } catch (Error e) {
      error = e;
    }
  }

  /** A task that does the work, and then has an inbox's thread go on. */
  public Runnable reachThen(Inbox inbox, Runnable next) {
    return () -> {
      reach();
      inbox.post(next);
    };
  }

  /** Returns what the work returned, or throws what it threw. */
  public T get() {
    if (exception != null) {
      throw exception;
    }
    if (error != null) {
      throw error;
    }
    return requireNonNull(value);
  }
}
