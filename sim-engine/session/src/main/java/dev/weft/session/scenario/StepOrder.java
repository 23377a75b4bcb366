package dev.weft.session.scenario;

import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.input.Spelling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Finds what each {@code after} names, and orders steps by the earliest time at which each can
 * start.
 */
final class StepOrder {
  /** {@code end} is that of the work that the step starts, if it starts any. */
  record Placed(TimedStep step, Moment moment, Milestone end) {}

  private static final long LATEST_NS = TimeUnit.DAYS.toNanos(30);

  private final Map<String, Milestone> earlierEnds;
  private final List<Placed> steps = new ArrayList<>();
  private final Map<String, List<Integer>> placesByName = new LinkedHashMap<>();

  /** Each gate, and the place of the step on which it is written. */
  private final Map<Gate, Integer> gates = new LinkedHashMap<>();

  /** The place of the last step that waits for a settled fabric. */
  private int settledPlace;

  private StepOrder(List<TimedStep> written, Map<String, Milestone> earlierEnds) {
    this.earlierEnds = earlierEnds;
    Map<After, Gate> byAfter = new HashMap<>();
    for (TimedStep step : written) {
      int place = steps.size();
      Optional<Gate> gate =
          step.timing().after().map(after -> byAfter.computeIfAbsent(after, Gate::new));
      gate.ifPresent(each -> gates.putIfAbsent(each, place));
      step.step()
          .name()
          .ifPresent(
              name -> placesByName.computeIfAbsent(name, unseen -> new ArrayList<>()).add(place));
      steps.add(
          new Placed(step, new Moment(gate.orElse(null), step.timing().atNs()), new Milestone()));
    }
  }

  /** {@code earlierEnds} are those of steps that were planned before these, by name. */
  static List<Placed> of(List<TimedStep> written, Map<String, Milestone> earlierEnds) {
    StepOrder order = new StepOrder(written, earlierEnds);
    order.gates.forEach(order::connect);
    order.gates.keySet().forEach(StepOrder::place);
    order.steps.sort(
        Comparator.comparing(
            Placed::moment,
            Comparator.comparingLong(Moment::earliestNs).thenComparingInt(Moment::depth)));
    return order.steps;
  }

  private void connect(Gate gate, int place) {
    for (String name : gate.after.names) {
      List<Integer> named = placesByName.getOrDefault(name, List.of());
      List<Integer> above = named.stream().takeWhile(other -> other < place).toList();
      if (name.equals(After.SETTLED)) {
        if (!named.isEmpty()) {
          throw gate.after.location.error(
              "'settled' means a quiet fabric here; give the step another name");
        }
        // The steps further up are behind that earlier one.
        steps.subList(settledPlace, place).stream()
            .map(Placed::moment)
            .distinct()
            .forEach(gate.behind::add);
        settledPlace = place;
      } else if (above.isEmpty() && earlierEnds.containsKey(name)) {
        gate.awaited.add(earlierEnds.get(name));
      } else {
        Placed awaited = only(above.isEmpty() ? named : above, name, gate.after.location);
        gate.awaited.add(awaited.end);
        gate.behind.add(awaited.moment);
      }
    }
  }

  private Placed only(List<Integer> places, String name, Location location) {
    if (places.isEmpty()) {
      Set<String> known = new TreeSet<>(placesByName.keySet());
      known.addAll(earlierEnds.keySet());
      known.add(After.SETTLED);
      throw location.error(
          "no traffic, io, ping or multicast step is named "
              + Quotes.of(name)
              + Spelling.hint(name, known));
    }
    if (places.size() > 1) {
      throw location.error(
          "the steps at %s and %s are both named %s; give each a name of its own",
          steps.get(places.get(0)).step.location(),
          steps.get(places.get(1)).step.location(),
          Quotes.of(name));
    }
    return steps.get(places.get(0));
  }

  /** Places a gate after those that it waits for. A chain may be too long for recursion. */
  private static void place(Gate first) {
    Deque<Gate> path = new ArrayDeque<>(List.of(first));
    Set<Gate> seen = new HashSet<>(path);
    while (!path.isEmpty()) {
      Gate gate = path.element();
      Optional<Gate> unplaced =
          gate.behind.stream()
              .flatMap(moment -> Stream.ofNullable(moment.gate()))
              .filter(other -> other.depth == 0)
              .findFirst();
      if (unplaced.isEmpty()) {
        measure(path.pop());
      } else if (seen.add(unplaced.get())) {
        path.push(unplaced.get());
      } else {
        throw gate.after.location.error(
            "this step can never start: it comes %s, which in turn waits for it", gate.after);
      }
    }
  }

  private static void measure(Gate gate) {
    gate.depth = 1 + gate.behind.stream().mapToInt(Moment::depth).max().orElse(0);
    gate.earliestNs = gate.behind.stream().mapToLong(Moment::earliestNs).reduce(0, Math::max);
    if (gate.earliestNs > LATEST_NS) {
      throw gate.after.location.error("this step would start after the limit of 30 days");
    }
  }
}
