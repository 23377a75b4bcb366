package dev.weft.session.scenario;

import static java.util.Objects.requireNonNull;

import dev.weft.management.sm.SmSettings;
import dev.weft.simulator.HostSoftware;
import dev.weft.simulator.PlacedSm;
import dev.weft.simulator.Testbed;
import dev.weft.topology.Link;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Located;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Turns steps as written into {@link ScheduledStep}s. It follows what they do to cables and
 * managers, so that a step that names a missing one is refused before any is played.
 */
public final class ScenarioPlan {
  /**
   * When a step is due, how long its fault lasts, how long its expectation may take and must then
   * hold, and whether its work may fail. With {@code after}, {@code atNs} counts from then.
   */
  public record When(
      long atNs,
      Optional<After> after,
      Optional<Located<Duration>> lasts,
      Optional<Located<Duration>> within,
      Optional<Located<Duration>> throughout,
      Optional<Located<Boolean>> mayFail) {}

  private static final int MAX_SCHEDULED = 1_000_000;

  private final PortSelector names;
  private final List<HostSoftware> software;
  private final Map<PortRef, Link> cables = new HashMap<>();
  private final Map<PortRef, PlacedSm> managers = new HashMap<>();
  private final UnaryOperator<SmSettings> overrides;
  private final List<ScheduledStep> steps = new ArrayList<>();
  private final Activities activities = new Activities();

  /** Of the latest step of each name. One that was refused never ends, and is not here. */
  private final Map<String, Milestone> endsByName = new HashMap<>();

  private When timing =
      new When(
          0,
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty());
  private boolean isUndone;
  private Milestone end = new Milestone();
  private CableOrder cableOrder = new CableOrder();

  /** {@code overrides} applies to the managers that steps start. */
  public ScenarioPlan(
      Topology topology,
      List<PlacedSm> placed,
      List<HostSoftware> software,
      UnaryOperator<SmSettings> overrides) {
    this.software = software;
    names = new PortSelector(topology);
    this.overrides = overrides;
    topology.links().forEach(this::layCable);
    placed.forEach(manager -> placeManager(manager.port(), manager.settings()));
  }

  /** Schedules more steps in order of time. They must be due no earlier than those before them. */
  public List<ScheduledStep> schedule(List<TimedStep> steps) {
    List<ScheduledStep> all = new ArrayList<>();
    boolean areTimesKnown = steps.stream().allMatch(step -> step.timing().after.isEmpty());
    int events = 0;
    List<StepOrder.Placed> ordered = StepOrder.of(steps, endsByName);
    try {
      for (StepOrder.Placed placed : ordered) {
        TimedStep step = placed.step();
        if (!areTimesKnown) {
          cableOrder.begin(placed);
        }
        end = placed.end();
        List<ScheduledStep> added = add(step.step(), step.timing());
        Gate gate = placed.moment().gate();
        all.addAll(
            gate == null
                ? added
                : List.of(new ScheduledStep.Deferred(gate, added, step.location())));
        events += added.size();
        if (events > MAX_SCHEDULED) {
          throw new InputException(
              step.location(), "the scenario has more than the limit of 1,000,000 events");
        }
      }
    } finally {
      cableOrder = new CableOrder();
    }
    ordered.forEach(
        each -> each.step().step().name().ifPresent(name -> endsByName.put(name, each.end())));
    return all;
  }

  private List<ScheduledStep> add(Step step, When when) {
    steps.clear();
    timing = when;
    isUndone = false;
    step.addTo(this);
    boolean expects = steps.stream().allMatch(ScheduledStep.Expectation.class::isInstance);
    refuseUnless(
        isUndone,
        when.lasts,
        expects
            ? "an expectation takes no 'for'; to make it hold for a while, write 'throughout'"
            : "this step cannot be undone, so it takes no 'for'");
    refuseUnless(expects, when.within, "only 'expect' takes 'within'");
    refuseUnless(expects, when.throughout, "only 'expect' takes 'throughout'");
    refuseUnless(
        steps.stream().anyMatch(ScheduledStep.Start.class::isInstance),
        when.mayFail,
        "only traffic, job, io, ping and multicast take 'may_fail'");
    return List.copyOf(steps);
  }

  private static void refuseUnless(
      boolean isTaken, Optional<? extends Located<?>> key, String why) {
    if (key.isPresent() && !isTaken) {
      throw new InputException(key.get().location(), why);
    }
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

  public PortSelector names() {
    return names;
  }

  /** What one section of the file has put on the hosts, if the file has that section. */
  public <T extends HostSoftware> Optional<T> installed(Class<T> kind) {
    return software.stream().filter(kind::isInstance).map(kind::cast).findFirst();
  }

  /** Refuses a step that is due before any port has an address. {@code what} precedes "at boot". */
  public void refuseAtBoot(String what, Location location) {
    if (timing.atNs == ScheduledStep.BOOT) {
      throw new InputException(location, what + " at boot; give a time, such as 0s");
    }
  }

  /** Starts traffic, I/O or pings, which later expectations can name. */
  public void start(Activity activity, StepEvent event, Activity.Starter starter) {
    activity.end = end;
    activities.add(activity);
    if (timing.mayFail.filter(Located::value).isPresent()) {
      activity.judge();
    }
    steps.add(new ScheduledStep.Start(timing.atNs, event, activity, starter));
  }

  /** The names that a further step can come {@code after}. */
  public List<String> stepNames() {
    return endsByName.keySet().stream().sorted().toList();
  }

  /** What the steps so far have started. */
  public Activities activities() {
    return activities;
  }

  public void now(StepEvent event, Consumer<Testbed> action) {
    steps.add(new ScheduledStep.Change(timing.atNs, event, action));
  }

  /** Time does not count until the first sweep has ended, so a delay from boot counts from then. */
  public void after(Duration delay, StepEvent event, Consumer<Testbed> action) {
    steps.add(new ScheduledStep.Change(Math.max(0, timing.atNs) + delay.toNanos(), event, action));
  }

  /** Says how the step is undone, should it have a 'for'. */
  public void undo(StepEvent event, Consumer<Testbed> action) {
    isUndone = true;
    timing.lasts.ifPresent(time -> after(time.value(), event, action));
  }

  public void expect(ExpectationCheck check, Location location) {
    refuseAtBoot("nothing can be expected", location);
    steps.add(
        new ScheduledStep.Expectation(
            timing.atNs, nanos(timing.within), nanos(timing.throughout), check, location));
  }

  private static long nanos(Optional<Located<Duration>> time) {
    return time.map(given -> given.value().toNanos()).orElse(0L);
  }

  /** The ports that are named and have cables. A port that is named by its number must have one. */
  public List<PortRef> cabledPorts(Located<String> text) {
    return ofEachPart(text, this::cabledPortsOfPart);
  }

  /** One part of a list may name ports by their numbers, and another whole nodes. */
  public List<PortRef> ofEachPart(
      Located<String> text, Function<Located<String>, List<PortRef>> find) {
    return names.parts(text).stream().map(find).flatMap(List::stream).distinct().toList();
  }

  private List<PortRef> cabledPortsOfPart(Located<String> text) {
    List<PortRef> named = names.ports(text);
    List<PortRef> cabled = named.stream().filter(this::isCabled).toList();
    if (cabled.isEmpty() || (PortSelector.hasPortNumbers(text) && cabled.size() < named.size())) {
      PortRef bare = named.stream().filter(port -> !isCabled(port)).findFirst().orElseThrow();
      throw new InputException(text.location(), names.of(bare) + " has no cable at that time");
    }
    return cabled;
  }

  /** The ports that are named by their numbers, and of whole nodes those that are in use. */
  public List<PortRef> portsToCheck(Located<String> text) {
    return ofEachPart(
        text,
        part -> PortSelector.hasPortNumbers(part) ? names.ports(part) : inUse(names.ports(part)));
  }

  /**
   * Leaves out the spare ports of each host or switch. One that has no cable at all keeps its first
   * port, or an expectation would pass over the very node that is cut off.
   */
  public List<PortRef> inUse(List<PortRef> ports) {
    Predicate<PortRef> isInUse = port -> port.port() == 0 || isCabled(port);
    Function<PortRef, String> host = port -> names.topology().node(port).host();
    Set<String> shown =
        ports.stream().filter(isInUse).map(host).collect(Collectors.toCollection(HashSet::new));
    return ports.stream()
        .filter(port -> isInUse.test(port) || shown.add(host.apply(port)))
        .toList();
  }

  public List<PortRef> cabledPorts() {
    return cables.keySet().stream().sorted().toList();
  }

  /** The cabled ports of every host, which leaves out aggregation nodes. */
  public List<PortRef> hostPorts() {
    cableOrder.noteUse(CableOrder.ANY_HOST);
    return cabledPorts().stream()
        .filter(port -> names.topology().node(port).isHostAdapter())
        .toList();
  }

  public boolean isCabled(PortRef port) {
    cableOrder.noteUse(port);
    return cables.containsKey(port);
  }

  public Link cableAt(PortRef port) {
    return requireNonNull(cables.get(port));
  }

  /** The one port that is named or, of a node, the first that has no cable. */
  public PortRef freePort(Located<String> text, Set<PortRef> taken) {
    List<PortRef> named =
        PortSelector.hasPortNumbers(text) ? List.of(names.port(text)) : names.ports(text);
    return named.stream()
        .filter(port -> port.port() != 0 && !isCabled(port) && !taken.contains(port))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    text.location(),
                    Quotes.of(text.value()) + " is not free for a cable at that time"));
  }

  public void layCable(Link link) {
    if (!cables.containsKey(link.a())) {
      noteChange(link);
    }
    cables.put(link.a(), link);
    cables.put(link.b(), link);
  }

  public void removeCable(Link link) {
    cables.remove(link.a());
    cables.remove(link.b());
    noteChange(link);
  }

  private void noteChange(Link link) {
    for (PortRef port : List.of(link.a(), link.b())) {
      cableOrder.noteChange(port);
      if (names.topology().node(port).isHostAdapter()) {
        cableOrder.noteChange(CableOrder.ANY_HOST);
      }
    }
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
