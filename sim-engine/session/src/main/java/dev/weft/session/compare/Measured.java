package dev.weft.session.compare;

import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import java.util.Optional;

/** Says which job or traffic step a study measures. */
public sealed interface Measured {
  /** The one that each file's scenario has, or else the one of this name. */
  record OfFile(Optional<String> name) implements Measured {}

  /**
   * A step that is added to each scenario. Without a time, it starts together with the scenario's
   * first job, traffic or I/O, so that they compete. If there is none, it waits until the
   * scenario's faults have settled.
   */
  record Added(Tree step, Optional<Located<String>> at) implements Measured {}
}
