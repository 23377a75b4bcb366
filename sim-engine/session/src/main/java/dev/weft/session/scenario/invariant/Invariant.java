package dev.weft.session.scenario.invariant;

import dev.weft.simulator.Testbed;
import dev.weft.topology.text.Words;
import java.util.Optional;

/**
 * Something that is true of every connected part, once the fabric has settled. It is judged by the
 * devices' own state, and never by what a manager believes.
 */
public interface Invariant {

  /** What scenario files call it, so its class must keep its name. */
  default String name() {
    return Words.snakeCase(getClass().getSimpleName());
  }

  /** Why it has nothing to check, if so: the fabric may have no IPoIB, for example. */
  default Optional<String> nothingToCheck(Testbed testbed) {
    return Optional.empty();
  }

  /** The first thing that is wrong with a part, in words. */
  Optional<String> breach(ConnectedPart part);
}
