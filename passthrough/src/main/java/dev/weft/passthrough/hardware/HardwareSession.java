package dev.weft.passthrough.hardware;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.event.Event;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.sa.PortSetting;
import dev.weft.management.sm.DryRun;
import dev.weft.management.sm.LidMemory;
import dev.weft.management.sm.ManagementProgram;
import dev.weft.management.sm.Obstacle;
import dev.weft.management.sm.SmObserver;
import dev.weft.management.sm.SmSection;
import dev.weft.management.sm.SmSettings;
import dev.weft.management.sm.SubnetManager;
import dev.weft.management.sm.SubnetMemory;
import dev.weft.management.sm.SweepResult;
import dev.weft.passthrough.EnvironmentException;
import dev.weft.passthrough.process.StopSignal;
import dev.weft.passthrough.umad.RealFabric;
import dev.weft.passthrough.umad.UmadPort;
import dev.weft.session.FabricState;
import dev.weft.session.Session;
import dev.weft.session.SessionObserver;
import dev.weft.session.analysis.DiscoveredTopology;
import dev.weft.session.analysis.check.NamedPort;
import dev.weft.session.analysis.check.SiteKnowledge;
import dev.weft.session.analysis.plan.PlannedSite;
import dev.weft.session.analysis.snapshot.SiteSnapshot;
import dev.weft.session.spec.HardwareSpec;
import dev.weft.topology.Node;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortSpec;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.tree.Located;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** The real fabric, seen from one local port. It ends cleanly however the command does. */
public final class HardwareSession extends Session {
  private final HardwareSpec spec;
  private final HardwareSettings options;
  private final RealFabric fabric;
  private final StopSignal signal;
  private final Path lidState;
  private final DiscoveredNames names;
  private final SmObserver portObserver = new PortObserver();
  private SmSettings settings;
  private Optional<FabricState> swept = Optional.empty();
  private Optional<Topology> plan;
  private volatile @Nullable MadPort besideManager;

  /** With a log, a signal is its normal end. */
  public HardwareSession(HardwareSpec spec, HardwareSettings options, SessionObserver observer) {
    this(spec, options, observer, new DiscoveredNames());
  }

  private HardwareSession(
      HardwareSpec spec,
      HardwareSettings options,
      SessionObserver observer,
      DiscoveredNames names) {
    super(observer, names, List.of());
    this.names = names;
    plan = spec.plan();
    this.spec = spec;
    this.options = options;
    // Looking needs no manager on this host, and those of one subnet have the same M_Keys.
    settings = spec.managers().get(0).settings().withAdaptiveRouting(false);
    try {
      fabric = new RealFabric(options.ca(), options.port(), options.access(), options.threads());
    } catch (RuntimeException e) {
      events.close();
      throw e;
    }
    signal = new StopSignal(fabric::stop, observer.log().isPresent());
    lidState = options.state().orElseGet(() -> LidFile.defaultPath(fabric.localPort().guid()));
    List.of(lidState, SubnetFile.beside(lidState)).forEach(spec.inputs()::add);
  }

  @Override
  public String name() {
    return fabric.localPort().toString();
  }

  @Override
  public SmSettings settings() {
    return settings;
  }

  /** See {@link UmadPort#probeSetting}. */
  public PortSetting probeSetting() {
    return fabric.probeSetting();
  }

  /** A dry run, unless the port was opened for writing. */
  @Override
  public FabricState bringUp() {
    plan = Optional.empty(); // The report of a sweep names the nodes as a capture would.

    LidMemory lids = lidMemory();
    Optional<DryRun> dryRun = writes() ? Optional.empty() : Optional.of(new DryRun());
    SweepResult sweep =
        run(
            manager(
                (manager, done) ->
                    dryRun.ifPresentOrElse(
                        notes -> manager.dryRun(lids, notes, done),
                        () -> manager.sweep(lids, done))));
    DiscoveredTopology found =
        new DiscoveredTopology(sweep.subnet().orElseThrow(this::silence), spec.names(), this::warn);
    if (writes() && sweep.rival().isPresent()) {
      throw new EnvironmentException(
          "nothing was changed, because " + sweep.rival().get() + " is in charge",
          "Stop it first, or leave out --apply to see what weft would change");
    }
    if (writes() && !sweep.obstacles().isEmpty()) {
      throw refusal(sweep.obstacles());
    }
    swept =
        Optional.of(
            new FabricState(
                found.topology(),
                false,
                List.of(FabricState.Manager.afterOneSweep(found.topology().origin(), sweep)),
                found.linksOf(sweep.inactivePorts()),
                OptionalInt.empty(),
                dryRun,
                Optional.empty()));
    return swept.get();
  }

  /**
   * Manages the subnet until it is stopped. {@code onceServed} runs after the first sweep, and may
   * start a thread that asks questions from then on.
   */
  public void serve(Runnable onceServed) {
    try {
      LidMemory lids = lidMemory();
      ManagementProgram<List<Obstacle>> untilRefused =
          manager(
              (manager, giveUp) ->
                  manager.serve(
                      lids,
                      sweep -> {
                        if (!sweep.obstacles().isEmpty()) {
                          giveUp.accept(sweep.obstacles());
                        } else if (besideManager == null) {
                          besideManager = manager.sparePort();
                          onceServed.run();
                        }
                      }));

      throw refusal(run(untilRefused));
    } catch (CancellationException stopped) {
      flushEvents();
    }
  }

  @Override
  public Optional<FabricState> state() {
    return swept;
  }

  @Override
  public <T> T run(ManagementProgram<T> program) {
    MadPort share = besideManager;
    return share == null
        ? fabric.run(program, portObserver)
        : fabric.runBeside(program, share, portObserver);
  }

  @Override
  public SiteKnowledge site(Subnet subnet) {
    return site(subnet, spec.managers());
  }

  @Override
  public FabricFile cabling(Subnet subnet) {
    return SiteSnapshot.ofCabling(
        new DiscoveredTopology(subnet, spec.names(), this::warn).namedBy(site(subnet)::name));
  }

  @Override
  public NamedPort silentPort() {
    throw silence();
  }

  /** Cancels the program that runs, as a signal would. Any thread may call this. */
  public void stop() {
    fabric.stop();
  }

  /** See {@link StopSignal#endWith}. */
  public int endWith(int exitStatus) {
    return signal.endWith(exitStatus);
  }

  @Override
  public void close() {
    try (signal) {
      fabric.close();
      super.close();
    }
  }

  private SiteKnowledge site(Subnet subnet, List<SmSection> managers) {
    Topology planned = plan.orElse(null);
    if (planned == null) {
      return SiteKnowledge.byDescriptions(subnet, spec.names());
    }
    return new PlannedSite(
        planned,
        managers.stream()
            .flatMap(manager -> manager.host().stream())
            .map(host -> PortFinder.find(planned, host.value(), host.location()))
            .collect(Collectors.toSet()),
        subnet,
        spec.names());
  }

  private boolean writes() {
    return options.access() == UmadPort.Access.READ_WRITE;
  }

  private LidMemory lidMemory() {
    return Uncheck.get(
        () -> writes() ? LidFile.kept(lidState, this::warn) : LidFile.readOnly(lidState));
  }

  private <T> ManagementProgram<T> manager(BiConsumer<SubnetManager, Consumer<T>> task) {
    SmSection own = ownManager();
    if (own.settings().isAdaptive()) {
      throw own.location()
          .error(
              "'adaptive_routing: true' is for simulation, not for --hardware: weft cannot configure it on real switches");
    }
    settings = own.settings().careful();
    SubnetMemory memory = SubnetFile.open(SubnetFile.beside(lidState), this::warn);
    return ManagementProgram.manager(
        settings, (manager, done) -> task.accept(manager.remembering(memory), done));
  }

  /** The file's only manager or, of several, the one on this host. */
  private SmSection ownManager() {
    List<SmSection> managers = spec.managers();
    if (managers.size() == 1) {
      return managers.get(0);
    }
    String description = run(ManagementProgram.localDescription(settings)).orElse("");
    String host = Node.hostDescribedBy(description);
    String hca = host + "/" + fabric.localPort().ca();
    int port = fabric.localPort().number();
    Function<SmSection, PortSpec> name =
        sm -> PortSpec.parse(sm.host().map(Located::value).orElse(""));
    return managers.stream()
        .filter(sm -> name.apply(sm).matches(hca, port))
        .max(Comparator.comparingInt(sm -> name.apply(sm).precision()))
        .orElseThrow(
            () ->
                new InputException(
                    managers.get(0).location(),
                    "of the several subnet managers listed, none is on "
                        + hca
                        + ", where this is running"));
  }

  private EnvironmentException silence() {
    return new EnvironmentException(
        name() + " does not answer SMPs",
        "It may be a virtual function, or be protected by an M_Key; try another with -C and -P");
  }

  private static EnvironmentException refusal(List<Obstacle> obstacles) {
    return new EnvironmentException(
        "nothing was changed, because "
            + obstacles.stream().map(Obstacle::toString).collect(Collectors.joining(". Also, ")),
        "'weft run --hardware' shows what a takeover would change");
  }

  private final class PortObserver implements SmObserver {
    @Override
    public void report(String stage, int done, int total) {
      events.report(stage, done, total);
    }

    @Override
    public void emit(Event event) {
      events.emit(fabric.nowNs(), name(), event);
    }

    @Override
    public void discovered(Subnet subnet) {
      names.learn(subnet, () -> site(subnet, List.of()));
    }
  }
}
