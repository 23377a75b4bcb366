package dev.weft.session;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.event.NodeNaming;
import dev.weft.management.sm.ManagementProgram;
import dev.weft.management.sm.SmSettings;
import dev.weft.management.sm.SweepResult;
import dev.weft.session.analysis.check.NamedPort;
import dev.weft.session.analysis.check.SiteKnowledge;
import dev.weft.session.analysis.plan.PlannedSite;
import dev.weft.session.events.EventConsumer;
import dev.weft.session.events.Journal;
import dev.weft.session.events.PcapFile;
import dev.weft.session.scenario.ScenarioPlayer;
import dev.weft.session.scenario.ScheduledStep;
import dev.weft.session.scenario.Verdict;
import dev.weft.session.scenario.console.ConsoleLine;
import dev.weft.session.scenario.script.ScenarioOutcome;
import dev.weft.session.spec.FabricSpec;
import dev.weft.simulator.LiveFabric;
import dev.weft.simulator.PlacedSm;
import dev.weft.simulator.Simulation;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.simulator.kernel.LiveInput;
import dev.weft.simulator.pcap.PcapRecorder;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * A {@link FabricSpec}, booted. Its time stands still between calls, unless it is {@linkplain
 * #serve served}. Begin with one of {@link #bringUp}, {@link #play} and {@link #start}.
 */
public final class SimulatedSession extends Session {
  /** How the scenario of a fabric that was served stood at the end. */
  public record Ending(boolean hasPlayed, boolean hasFailed, long undecided) {}

  private final FabricSpec spec;
  private final List<PlacedSm> managers;
  private final PortRef vantage;
  private final Optional<Schedule> schedule;
  private final Journal journal;
  private final Optional<PcapFile> pcap;
  private final Simulation simulation;
  private Optional<PcapRecorder> recorder = Optional.empty();
  private List<FabricState.Manager> sweptOnce = List.of();
  private @Nullable ScenarioRun scenario;
  private Runnable heldSteps = () -> {};
  private volatile boolean isServed;

  private SimulatedSession(
      FabricSpec spec,
      SimulationSettings settings,
      SessionObserver observer,
      PortRef vantage,
      Optional<Schedule> schedule,
      Journal journal,
      Optional<PcapFile> pcap) {
    super(
        observer,
        journal.naming(),
        Stream.<EventConsumer>concat(Stream.of(journal), pcap.stream()).toList());
    this.journal = journal;
    this.spec = spec;
    this.vantage = vantage;
    this.schedule = schedule;
    this.pcap = pcap;
    managers = settings.startsManagers() ? spec.managers() : List.of();
    simulation = settings.boot(spec, events);
  }

  /** Powers the fabric on and starts its hosts' software. No manager runs yet. */
  public static SimulatedSession boot(
      FabricSpec spec, SimulationSettings settings, SessionObserver observer) {
    Topology topology = spec.topology();
    // Bad input is refused before the boot, which takes a while on a large fabric.
    PortRef vantage =
        settings
            .vantage()
            .map(host -> PortFinder.find(topology, host, Location.of("--on")))
            .orElse(settings.startsManagers() ? spec.managers().get(0).port() : topology.origin());
    Optional<Schedule> schedule = spec.scenario().map(steps -> Schedule.of(spec));
    Optional<Set<PortRef>> tapped = settings.pcap().map(wanted -> wanted.portsIn(topology));
    NodeNaming naming = NodeNaming.byGuids(topology.nodes());
    SimulatedSession session =
        new SimulatedSession(
            spec,
            settings,
            observer,
            vantage,
            schedule,
            new Journal(naming),
            settings.pcap().map(wanted -> Uncheck.apply(PcapFile::new, wanted.file())));
    try {
      session.recorder = tapped.map(ports -> new PcapRecorder(ports, session.events::publish));
      session.act(
          testbed -> {
            spec.software().forEach(software -> software.install(testbed));
            session.recorder.ifPresent(testbed::watchWith);
          });
      return session;
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }

  /**
   * For questions that only look. An expectation or a step that fails is only warned of, and no
   * volume's file is opened, since the scenario's loads would write to it.
   */
  public static SimulatedSession afterScenario(
      FabricSpec spec, SimulationSettings settings, SessionObserver observer) {
    SimulatedSession session = boot(spec.withVolumesInMemory(), settings, observer);
    try {
      ScenarioOutcome outcome = session.play();
      outcome
          .failures()
          .forEach(failure -> session.warn(failure.location() + ": " + failure.complaint()));
      outcome.failedSteps().forEach(failure -> session.warn(failure.result().complaint()));
      return session;
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }

  public FabricSpec spec() {
    return spec;
  }

  /** The port from which the fabric is looked at. */
  public PortRef vantage() {
    return vantage;
  }

  @Override
  public String name() {
    return spec.name();
  }

  @Override
  public SmSettings settings() {
    return spec.managers().get(0).settings();
  }

  @Override
  public FabricState bringUp() {
    if (schedule.isPresent()) {
      playToEnd();
    } else {
      List<SweepResult> sweeps = simulation.bringUp(managers);
      sweptOnce =
          IntStream.range(0, sweeps.size())
              .mapToObj(
                  i -> FabricState.Manager.afterOneSweep(managers.get(i).port(), sweeps.get(i)))
              .toList();
    }
    recorder.ifPresent(PcapRecorder::stop);
    flushEvents();
    pcap.ifPresent(file -> Uncheck.run(file::publish));
    return state().orElseThrow();
  }

  /** Starts managers that stay up, and runs until the scenario is over and they are done. */
  public ScenarioOutcome play() {
    playToEnd();
    return readScenario(ScenarioRun::outcome);
  }

  /** Starts managers that stay up and the scenario, and returns what their first sweeps met. */
  public List<String> start() {
    return start(Runnable::run);
  }

  /** The same, but the scenario's steps wait for {@link #release}. */
  public List<String> startHeld() {
    return start(steps -> heldSteps = steps);
  }

  /** Makes this moment the scenario's time 0, if it is held. */
  public void release() {
    act(
        testbed -> {
          heldSteps.run();
          heldSteps = () -> {};
        });
  }

  private List<String> start(Consumer<Runnable> withSteps) {
    return operate(
        (testbed, done) ->
            begin(
                testbed,
                steps -> {
                  withSteps.accept(steps);
                  done.accept(testbed.managers().warnings());
                }));
  }

  /** Runs until the steps, their traffic and the managers are done. Returns what failed. */
  public List<Verdict> settle() {
    return operate(
        (testbed, done) -> player().whenSettled(() -> done.accept(running().failures())));
  }

  /** Begins a step, and lets no time pass. */
  public List<ScheduledStep> inject(ConsoleLine step) {
    return operate(
        (testbed, done) -> {
          List<ScheduledStep> begun = running().operator.begin(step);
          testbed.after(0, () -> done.accept(begun));
        });
  }

  /** Carries out a line of the console, and returns when the next may follow. */
  public void obey(ConsoleLine line) {
    operate((testbed, done) -> running().operator.obey(line, () -> done.accept(line)));
  }

  /** Returns once no expectation is undecided. */
  public void awaitVerdicts() {
    operate((testbed, done) -> player().whenDecided(() -> done.accept(true)));
  }

  /**
   * Runs in step with the wall clock, for programs outside, until they end it. {@code onceServed}
   * may start a thread that calls this session meanwhile.
   */
  public Ending serve(Function<LiveFabric, LiveInput> connect, Runnable onceServed) {
    isServed = true;
    onceServed.run();
    simulation.runLive(connect);
    return simulation.operate(
        (testbed, done) ->
            done.accept(
                new Ending(
                    player().hasPlayed(), !running().failures().isEmpty(), player().undecided())));
  }

  /** Reads what has come of the scenario so far, which works after the session is closed too. */
  public <T> T readScenario(Function<ScenarioRun, T> reader) {
    return isServed ? read(testbed -> reader.apply(running())) : reader.apply(running());
  }

  /** The simulated time since the end of the first sweep. */
  public long nowNs() {
    return read(testbed -> testbed.nowNs() - player().zeroNs());
  }

  @Override
  public Optional<FabricState> state() {
    return Optional.of(
        read(
            testbed ->
                new FabricState(
                    topologyNow(testbed),
                    true,
                    managersNow(),
                    testbed.inactiveLinks(),
                    testbed.trains().longest(),
                    Optional.empty(),
                    Optional.ofNullable(scenario).map(ScenarioRun::outcome))));
  }

  @Override
  public <T> T run(ManagementProgram<T> program) {
    return operate(
        (testbed, done) -> {
          HostProcess process = testbed.hostPort(vantage).probe();
          program.start(
              process.port(),
              process,
              testbed.observerAt(vantage),
              result -> {
                process.kill();
                done.accept(result);
              });
        });
  }

  @Override
  public SiteKnowledge site(Subnet subnet) {
    return PlannedSite.ofSimulation(
        read(this::topologyNow),
        read(
            testbed ->
                managersNow().stream().map(FabricState.Manager::port).collect(Collectors.toSet())),
        subnet);
  }

  @Override
  public FabricFile cabling(Subnet subnet) {
    return spec.file();
  }

  @Override
  public NamedPort silentPort() {
    return NamedPort.of(spec.topology().node(vantage).name(), vantage.port());
  }

  /** Looks at the devices themselves, which takes no simulated time. */
  public <T> T read(Function<Testbed, T> reader) {
    return operate((testbed, done) -> done.accept(reader.apply(testbed)));
  }

  /** Works on the engine's thread, and lets time pass until the work gives its result. */
  public <T> T operate(BiConsumer<Testbed, Consumer<T>> work) {
    if (!isServed) {
      return simulation.operate(work);
    }
    CompletableFuture<Supplier<T>> outcome = new CompletableFuture<>();
    simulation.post(
        testbed -> {
          try {
            work.accept(testbed, result -> outcome.complete(() -> result));
          } catch (InputException refusal) {
            outcome.complete(
                () -> {
                  throw refusal;
                });
          }
        });
    return outcome.join().get();
  }

  /** Ends its threads, and closes its files. */
  @Override
  public void close() {
    simulation.close();
    super.close();
    pcap.ifPresent(file -> Uncheck.run(file::close));
  }

  private void playToEnd() {
    operate(
        (testbed, done) ->
            begin(
                testbed,
                steps -> {
                  steps.run();
                  player().whenSettled(() -> done.accept(true));
                }));
  }

  private void act(Consumer<Testbed> action) {
    operate(
        (testbed, done) -> {
          action.accept(testbed);
          done.accept(true);
        });
  }

  private void begin(Testbed testbed, Consumer<Runnable> afterFirstSweep) {
    Schedule planned = schedule.orElseGet(() -> Schedule.of(spec));
    scenario = new ScenarioRun(testbed, planned.plan(), journal, observer.keepsHistory());
    scenario.player.start(planned.steps(), managers, afterFirstSweep);
  }

  private ScenarioRun running() {
    return requireNonNull(scenario, "the scenario has not been started");
  }

  private ScenarioPlayer player() {
    return running().player;
  }

  private List<FabricState.Manager> managersNow() {
    return scenario == null ? sweptOnce : scenario.managers();
  }

  /** Its cables are those that the steps so far have left, plugged in or not. */
  private Topology topologyNow(Testbed testbed) {
    Topology atBoot = spec.topology();
    return scenario == null
        ? atBoot
        : new Topology(atBoot.nodes(), testbed.cabling().links(), atBoot.origin());
  }
}
