package dev.weft.session.scenario.fuzz;

import dev.weft.topology.file.Fields;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Makes up one kind of step, in the form that a file gives it. Whatever it does must leave a fabric
 * that a manager can bring up after {@code heal: all}.
 */
interface Move {
  List<Move> ALL =
      Stream.of(
              CableMoves.ALL,
              DeviceMoves.ALL,
              MadMoves.ALL,
              ManagerMoves.ALL,
              TrafficMoves.ALL,
              StreamMoves.ALL,
              JobMoves.ALL)
          .flatMap(List::stream)
          .toList();

  /** The step without its time, or nothing if the fabric now offers no place for one. */
  Optional<Fields> make(TrialState state);
}
