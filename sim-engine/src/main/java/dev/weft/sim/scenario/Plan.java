package dev.weft.sim.scenario;

import static java.util.Objects.requireNonNull;

import dev.weft.sim.PlacedSm;
import dev.weft.sim.Software;
import dev.weft.sim.Testbed;
import dev.weft.sm.SmSettings;
import dev.weft.topology.Link;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.Located;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Turns steps into cues. It follows what they do to cables and managers, so that a step that names
 * nothing is refused before any is played.
 */
public final class Plan {
  /** When a step is due, how long its fault lasts, and how long its expectation may take. */
  public record When(
      long atNs, Optional<Located<Duration>> lasts, Optional<Located<Duration>> within) {}

  private final Names names;
  private final List<Software> software;
  private final Map<PortRef, Link> cables = new HashMap<>();
  private final Map<PortRef, PlacedSm> managers = new HashMap<>();
  private final UnaryOperator<SmSettings> overrides;
  private final List<Cue> cues = new ArrayList<>();
  private final Activities activities = new Activities();
  private When timing = new When(0, Optional.empty(), Optional.empty());
  private boolean isUndone;

  /** {@code overrides} applies to the managers that steps start. */
  public Plan(
      Topology topology,
      List<PlacedSm> placed,
      List<Software> software,
      UnaryOperator<SmSettings> overrides) {
    this.software = software;
    names = new Names(topology);
    this.overrides = overrides;
    topology.links().forEach(this::layCable);
    placed.forEach(manager -> placeManager(manager.port(), manager.settings()));
  }

  /** The cues of one more step, which must be due no earlier than those before it. */
  public List<Cue> add(Step step, When when) {
    cues.clear();
    timing = when;
    isUndone = false;
    step.addTo(this);
    if (when.lasts.isPresent() && !isUndone) {
      throw new InputException(
          when.lasts.get().location(), "this step cannot be undone, so it takes no 'for'");
    }
    if (when.within.isPresent() && !cues.stream().allMatch(Cue.Expectation.class::isInstance)) {
      throw new InputException(when.within.get().location(), "only 'expect' takes 'within'");
    }
    return List.copyOf(cues);
  }

  /** Makes the next step go on from the cables and managers that a running fabric now has. */
  public void catchUp(Testbed testbed) {
    cables.clear();
    testbed.cabling().links().forEach(this::layCable);
    testbed
        .managers()
        .all()
        .forEach(status -> managers.put(status.placed().port(), status.placed()));
  }

  public Names names() {
    return names;
  }

  /** What one section of the file has put on the hosts, if the file has that section. */
  public <T extends Software> Optional<T> installed(Class<T> kind) {
    return software.stream().filter(kind::isInstance).map(kind::cast).findFirst();
  }

  /** Refuses a step that is due before any port has an address. {@code what} precedes "at boot". */
  public void refuseAtBoot(String what, Location location) {
    if (timing.atNs == Cue.BOOT) {
      throw new InputException(location, what + " at boot; give a time, such as 0s");
    }
  }

  /** Starts traffic, I/O or pings, which later expectations can name. */
  public void start(Activity activity, String text, Activity.Starter starter) {
    activities.add(activity);
    cues.add(new Cue.Start(timing.atNs, text, activity, starter));
  }

  /** What the steps so far have started. */
  public Activities activities() {
    return activities;
  }

  public void now(String text, Consumer<Testbed> action) {
    cues.add(new Cue.Change(timing.atNs, text, action));
  }

  /** Time does not count until the first sweep has ended, so a delay from boot counts from then. */
  public void after(Duration delay, String text, Consumer<Testbed> action) {
    cues.add(new Cue.Change(Math.max(0, timing.atNs) + delay.toNanos(), text, action));
  }

  /** Says how the step is undone, should it have a 'for'. */
  public void undo(String text, Consumer<Testbed> action) {
    isUndone = true;
    timing.lasts.ifPresent(time -> after(time.value(), text, action));
  }

  public void expect(Check check, Location location) {
    refuseAtBoot("nothing can be expected", location);
    long withinNs = timing.within.map(time -> time.value().toNanos()).orElse(0L);
    cues.add(new Cue.Expectation(timing.atNs, withinNs, check, location));
  }

  /** The ports that are named and have cables. A port that is named by its number must have one. */
  public List<PortRef> cabledPorts(Located<String> text) {
    List<PortRef> named = names.ports(text);
    List<PortRef> cabled = named.stream().filter(cables::containsKey).toList();
    if (cabled.isEmpty() || (Names.hasPortNumbers(text) && cabled.size() < named.size())) {
      PortRef bare =
          named.stream().filter(port -> !cables.containsKey(port)).findFirst().orElseThrow();
      throw new InputException(text.location(), names.of(bare) + " has no cable at that time");
    }
    return cabled;
  }

  /** The ports that are named by their numbers, and of whole nodes those that have cables. */
  public List<PortRef> numberedOrCabledPorts(Located<String> text) {
    return Names.hasPortNumbers(text) ? names.ports(text) : cabledPorts(text);
  }

  public List<PortRef> cabledPorts() {
    return cables.keySet().stream().sorted().toList();
  }

  /** The cabled ports of every host, which leaves out aggregation nodes. */
  public List<PortRef> hostPorts() {
    return cabledPorts().stream()
        .filter(port -> names.topology().node(port).isHostAdapter())
        .toList();
  }

  public boolean isCabled(PortRef port) {
    return cables.containsKey(port);
  }

  public Link cableAt(PortRef port) {
    return requireNonNull(cables.get(port));
  }

  /** The one port that is named or, of a node, the first that has no cable. */
  public PortRef freePort(Located<String> text, Set<PortRef> taken) {
    List<PortRef> named =
        Names.hasPortNumbers(text) ? List.of(names.port(text)) : names.ports(text);
    return named.stream()
        .filter(port -> port.port() != 0 && !cables.containsKey(port) && !taken.contains(port))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    text.location(),
                    Quotes.of(text.value()) + " is not free for a cable at that time"));
  }

  public void layCable(Link link) {
    cables.put(link.a(), link);
    cables.put(link.b(), link);
  }

  public void removeCable(Link link) {
    cables.remove(link.a());
    cables.remove(link.b());
  }

  /** The manager that was last listed or started on a port. */
  public Optional<PlacedSm> managerAt(PortRef port) {
    return Optional.ofNullable(managers.get(port));
  }

  public PlacedSm placeManager(PortRef port, SmSettings settings) {
    PlacedSm placed = new PlacedSm(port, overrides.apply(settings));
    managers.put(port, placed);
    return placed;
  }
}
