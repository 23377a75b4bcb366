package dev.weft.session.scenario.expect;

import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.ExpectationCheck;
import dev.weft.session.scenario.invariant.ConnectedPart;
import dev.weft.session.scenario.invariant.Invariant;
import dev.weft.session.scenario.invariant.Invariants;
import dev.weft.simulator.Testbed;
import dev.weft.topology.input.InputException;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whether invariants hold in each connected part of the fabric. */
final class InvariantCheck {
  private static final String ALL = "all";
  private static final Key<List<String>> INVARIANTS =
      new Key<>(
          "invariants",
          ValueType.listOf(
              ValueType.oneOf(
                  Stream.concat(Stream.of(ALL), Invariants.ALL.stream().map(Invariant::name))
                      .toList())),
          "what must hold of a settled fabric: all, or some by name");
  private static final Key<Boolean> WHERE_APPLICABLE =
      new Key<>(
          "where_applicable",
          ValueType.bool(),
          "passes over parts without a manager, and invariants with nothing to check");
  static final CheckKind KIND =
      new CheckKind(
          Keys.of("an expectation of invariants", INVARIANTS, WHERE_APPLICABLE),
          (values, plan) -> of(values));

  private InvariantCheck() {}

  private static ExpectationCheck of(Values values) {
    List<String> names = values.require(INVARIANTS);
    List<Invariant> chosen =
        Invariants.ALL.stream()
            .filter(invariant -> names.contains(ALL) || names.contains(invariant.name()))
            .toList();
    if (chosen.isEmpty()) {
      throw new InputException(values.location(), "name an invariant, or all");
    }
    boolean isStrict = !values.get(WHERE_APPLICABLE).orElse(false);
    List<Invariant> named = chosen.stream().filter(each -> names.contains(each.name())).toList();
    return ExpectationCheck.of(
        chosen.stream().map(Invariant::name).collect(Collectors.joining(", ")),
        testbed -> {
          List<ConnectedPart> parts = ConnectedPart.managed(testbed);
          Optional<String> fault =
              first(chosen, invariant -> first(parts, invariant::breach))
                  .or(() -> isStrict ? unchecked(testbed, parts, named) : Optional.empty());
          return ExpectationCheck.Finding.of(fault);
        });
  }

  private static Optional<String> unchecked(
      Testbed testbed, List<ConnectedPart> parts, List<Invariant> named) {
    if (parts.isEmpty()) {
      return Optional.of("no subnet manager is running");
    }
    return ConnectedPart.linkedOutside(testbed, parts)
        .map(port -> "the part with " + testbed.topology().name(port) + " has no subnet manager")
        .or(
            () ->
                parts.stream().anyMatch(ConnectedPart::hasLinks)
                    ? Optional.empty()
                    : Optional.of("no link is up"))
        .or(() -> first(named, invariant -> invariant.nothingToCheck(testbed)));
  }

  private static <T> Optional<String> first(List<T> items, Function<T, Optional<String>> fault) {
    return items.stream().map(fault).flatMap(Optional::stream).findFirst();
  }
}
