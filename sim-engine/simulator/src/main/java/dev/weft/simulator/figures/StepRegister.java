package dev.weft.simulator.figures;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one kind of step. Expectations need only the latest of each name, so a server
 * keeps no more than that. A report asks for all.
 */
public final class StepRegister<F> {
  private final class Entry {
    Supplier<F> figures;

    Entry(Supplier<F> figures) {
      this.figures = figures;
    }

    void freeze() {
      F last = figures.get();
      figures = () -> last;
    }
  }

  private final Map<String, Entry> latestByName = new HashMap<>();
  private @Nullable List<Entry> all;

  /** The returned action is for the step's end. It keeps the figures, and lets go of the step. */
  public Runnable add(String name, Supplier<F> figures) {
    Entry entry = new Entry(figures);
    latestByName.put(name, entry);
    if (all != null) {
      all.add(entry);
    }
    return entry::freeze;
  }

  public Optional<F> latest(String name) {
    return Optional.ofNullable(latestByName.get(name)).map(entry -> entry.figures.get());
  }

  /** Keeps every step from now on. The result gives their figures, in the order of their starts. */
  public Supplier<List<F>> keepAll() {
    List<Entry> kept = new ArrayList<>();
    all = kept;
    return () -> kept.stream().map(entry -> entry.figures.get()).toList();
  }
}
