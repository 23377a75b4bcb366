package dev.weft.session.scenario;

import dev.weft.session.events.Journal;
import dev.weft.simulator.Testbed;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Something that a scenario expects of the fabric. */
public interface ExpectationCheck {
  /** What was found, in words, and whether it is what was expected. */
  record Finding(boolean holds, String actual, Basis basis) {
    public Finding(boolean holds, String actual) {
      this(holds, actual, Basis.FIRM);
    }

    /** At the console, an expectation can name what the file's scenario starts only later. */
    public static final Finding NOT_STARTED = new Finding(false, "it has not started");

    /** Holds if there is no fault, and otherwise lists them all. */
    public static Finding ofAll(List<String> faults) {
      return new Finding(
          faults.isEmpty(), faults.isEmpty() ? "so it is" : String.join("; ", faults));
    }

    public static Finding of(Optional<String> fault) {
      return ofAll(fault.stream().toList());
    }

    /** Holds if nothing is wrong with any item, and otherwise gives the first fault. */
    public static <T> Finding ofEach(List<T> items, Function<T, Optional<String>> fault) {
      return of(items.stream().map(fault).flatMap(Optional::stream).findFirst());
    }
  }

  /** How far a finding that holds can be trusted. */
  enum Basis {
    FIRM,
    /** Work under way may still make it false, so {@code within} goes on waiting. */
    SO_FAR,
    /** It holds only because nothing has happened yet, so it cannot pass. */
    NOTHING
  }

  /** What is expected, in words. */
  String expected();

  /**
   * Begins to collect what the check will need, which for a file's steps is before the boot. The
   * result is run once the verdict is in.
   */
  default Runnable prepare(Journal journal) {
    return () -> {};
  }

  /** Looks once. The finding may come later, when MADs have been answered. */
  void look(Testbed testbed, long zeroNs, Consumer<Finding> then);

  /** One of the many looks of {@code throughout}. It need not wait for packets in flight. */
  default void glance(Testbed testbed, long zeroNs, Consumer<Finding> then) {
    look(testbed, zeroNs, then);
  }

  /** A check that needs neither MADs nor the time. */
  static ExpectationCheck of(String expected, Function<Testbed, Finding> look) {
    return new ExpectationCheck() {
      @Override
      public String expected() {
        return expected;
      }

      @Override
      public void look(Testbed testbed, long zeroNs, Consumer<Finding> then) {
        then.accept(look.apply(testbed));
      }
    };
  }
}
