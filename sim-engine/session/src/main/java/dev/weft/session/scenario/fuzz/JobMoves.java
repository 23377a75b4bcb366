package dev.weft.session.scenario.fuzz;

import dev.weft.simulator.workload.graph.Collective;
import dev.weft.topology.PortRef;
import dev.weft.topology.file.Fields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Small jobs, whose connections last while faults come and go. */
final class JobMoves {
  static final List<Move> ALL = List.of(JobMoves::job);

  private static final int MOST_ADAPTERS = 6;
  private static final int MOST_KILOBYTES = 100;

  private JobMoves() {}

  private static Optional<Fields> job(TrialState state) {
    Dice dice = state.dice();
    List<String> ports =
        Stream.generate(() -> dice.pickIfAny(state.hostPorts()))
            .limit(MOST_ADAPTERS)
            .flatMap(Optional::stream)
            .collect(
                Collectors.toMap(
                    PortRef::node, state::name, (first, later) -> first, LinkedHashMap::new))
            .values()
            .stream()
            .toList();
    if (ports.size() < 2) {
      return Optional.empty();
    }
    Collective collective = dice.pick(List.of(Collective.values()));
    Fields phase =
        new Fields()
            .put("collective", collective.toString())
            .put("algorithm", dice.pick(collective.algorithms()).toString())
            .put("size", dice.between(1, MOST_KILOBYTES) + "kB");
    // The computations spread the transfers out, so that later steps fall between them.
    Fields pause = new Fields().put("compute", state.duration());
    Fields job = dice.oneIn(2) ? phase : new Fields().put("phases", List.of(phase, pause));
    job.put("hosts", String.join(",", ports))
        .put("placement", dice.pick(List.of("packed", "random")))
        .put("iterations", dice.between(1, 2))
        .put("ack_timeout", dice.between(7, 18));
    if (dice.oneIn(3)) {
      job.put("ranks_per_host", 2);
    }
    return Optional.of(TrialState.step("job", job));
  }
}
