package dev.weft.session.scenario.fuzz;

import dev.weft.topology.Node;
import dev.weft.topology.file.Fields;
import dev.weft.topology.tree.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Steps that connect initiators, load their disks and fail target ports, on a fabric with targets.
 */
final class StorageMoves {
  private static final List<Move> COMMON =
      List.of(
          StorageMoves::load,
          StorageMoves::connect,
          StorageMoves::failTarget,
          StorageMoves::unplugTarget,
          state -> Optional.of(TrialState.step("target_up", targetPort(state))),
          state ->
              Optional.of(
                  TrialState.step(
                      "srp_disconnect",
                      new Fields().put("from", initiator(state)).put("to", targetPort(state)))));

  /** Few, so that several steps use the same initiator. */
  private static final int INITIATORS = 2;

  private static final int MOST_IOS = 300;

  private StorageMoves() {}

  /** Those that suit the fabric. */
  static List<Move> of(TrialState state) {
    return state.controllers().isEmpty()
        ? COMMON
        : Stream.concat(
                COMMON.stream(),
                Stream.<Move>of(StorageMoves::failController, StorageMoves::restoreController))
            .toList();
  }

  /** What every trial begins with, so that its faults hit I/O that is under way. */
  static List<Fields> opening(TrialState state) {
    List<Fields> steps = new ArrayList<>();
    for (String host : initiators(state)) {
      steps.add(connect(host));
      steps.add(load(state, host));
    }
    return steps;
  }

  private static Optional<Fields> connect(TrialState state) {
    return Optional.of(connect(initiator(state)));
  }

  private static Fields connect(String host) {
    return TrialState.step("srp_connect", new Fields().put("from", host).put("mapping", "all"));
  }

  private static Optional<Fields> load(TrialState state) {
    return Optional.of(load(state, initiator(state)));
  }

  /** The span is small, so that a write which lands late has a newer one to spoil. */
  private static Fields load(TrialState state, String host) {
    Dice dice = state.dice();
    int kibibytes = dice.oneIn(8) ? 260 : 4 * dice.between(1, 4);
    return TrialState.step(
        "io",
        new Fields()
            .put("from", host)
            .put("pattern", "random")
            .put("reads", "30%")
            .put("size", kibibytes + "KiB")
            .put("span", kibibytes * dice.between(1, 16) + "KiB")
            .put("depth", dice.between(1, 8))
            .put("count", dice.between(1, kibibytes > 16 ? MOST_IOS / 10 : MOST_IOS))
            .put(
                "think_time",
                Durations.text(dice.time(Duration.ofNanos(10_000), Duration.ofMillis(500))))
            .put("verify", true));
  }

  private static Optional<Fields> failTarget(TrialState state) {
    return Optional.of(state.oftenForAWhile(TrialState.step("target_down", targetPort(state))));
  }

  private static Optional<Fields> failController(TrialState state) {
    return Optional.of(
        state.oftenForAWhile(
            TrialState.step("controller_failover", state.dice().pick(state.controllers()).name())));
  }

  private static Optional<Fields> restoreController(TrialState state) {
    return Optional.of(
        TrialState.step("controller_failback", state.dice().pick(state.controllers()).name()));
  }

  /** Unlike a logout, this leaves the target with commands that their initiator will give up. */
  private static Optional<Fields> unplugTarget(TrialState state) {
    return state
        .dice()
        .pickIfAny(state.hostPorts().stream().filter(state.targetPorts()::contains).toList())
        .map(port -> state.forAWhile(TrialState.step("link_down", state.name(port))));
  }

  private static String targetPort(TrialState state) {
    return state.name(state.dice().pick(state.targetPorts()));
  }

  private static String initiator(TrialState state) {
    return state.dice().pick(initiators(state));
  }

  /** The first hosts of the file, and those with targets only if there is no other. */
  private static List<String> initiators(TrialState state) {
    Set<String> arrays =
        state.targetPorts().stream()
            .map(port -> state.topology().node(port).host())
            .collect(Collectors.toSet());
    List<String> others =
        state.topology().nodes().stream()
            .filter(Node::isHostAdapter)
            .map(Node::host)
            .distinct()
            .filter(host -> !arrays.contains(host))
            .limit(INITIATORS)
            .toList();
    return others.isEmpty() ? List.of(Collections.min(arrays)) : others;
  }
}
