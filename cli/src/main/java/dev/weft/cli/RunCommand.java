package dev.weft.cli;

import dev.weft.cli.check.CheckPage;
import dev.weft.cli.check.Checkup;
import dev.weft.cli.check.Lookout;
import dev.weft.cli.dump.OpenSmDump;
import dev.weft.cli.hardware.HardwareSession;
import dev.weft.cli.hardware.SubnetCapture;
import dev.weft.cli.hardware.SubnetFile;
import dev.weft.cli.options.CaptureOptions;
import dev.weft.cli.options.FabricSource;
import dev.weft.cli.options.HardwareOptions;
import dev.weft.cli.options.ManagerOptions;
import dev.weft.cli.options.OverwriteGuard;
import dev.weft.cli.options.ReportOption;
import dev.weft.cli.options.SimulationOptions;
import dev.weft.cli.options.TrafficOptions;
import dev.weft.cli.output.OutputFiles;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.run.RunJson;
import dev.weft.cli.run.RunPage;
import dev.weft.cli.run.RunReport;
import dev.weft.cli.run.RunSummary;
import dev.weft.cli.run.Timeline;
import dev.weft.discovery.Progress;
import dev.weft.discovery.Survey;
import dev.weft.passthrough.EnvironmentException;
import dev.weft.sim.PlacedSm;
import dev.weft.sim.Simulation;
import dev.weft.sim.boot.Installation;
import dev.weft.sim.script.Scenario;
import dev.weft.sim.script.Script;
import dev.weft.sm.LidMemory;
import dev.weft.sm.Program;
import dev.weft.sm.Rehearsal;
import dev.weft.sm.SmSection;
import dev.weft.sm.SmSettings;
import dev.weft.sm.SubnetMemory;
import dev.weft.sm.SweepResult;
import dev.weft.topology.PortRef;
import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Bring a fabric up, and report on it.", sortOptions = false)
final class RunCommand implements Callable<Integer> {

  @Option(names = "--json", description = "Report as JSON. Equal simulations print equal bytes.")
  private boolean json;

  @Option(
      names = "--dump",
      paramLabel = "DIR",
      description = "Read the cabling and tables back, and write them to DIR in OpenSM's formats.")
  private @Nullable Path dump;

  @Mixin private ReportOption page;
  @Mixin private TrafficOptions traffic;
  @Mixin private CaptureOptions capture;
  @Mixin private SimulationOptions simulationOptions;
  @Mixin private FabricSource source;
  @Mixin private ManagerOptions options;
  @Mixin private HardwareOptions hardware;

  private final Terminal terminal;

  RunCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    RunReport report;
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      Timeline timeline = new Timeline(progress);
      report = source.isHardware() ? onHardware(timeline) : inSimulation(timeline);
    }

    RunSummary.warn(report, terminal);
    if (json) {
      RunJson.write(report, terminal.out());
    } else {
      RunSummary.print(report, terminal);
    }
    return report.hasFailed() ? ExitStatus.FAILED : ExitStatus.GOOD;
  }

  private RunReport inSimulation(Timeline timeline) throws IOException {
    FabricFile file = source.read(terminal);
    List<PlacedSm> managers = simulationOptions.managers(file, options.overrides());
    PortRef vantage = simulationOptions.vantage(file.topology(), managers);
    List<Tree> steps = traffic.steps();
    Optional<Scenario> scenario =
        Scenario.isIn(file) || !steps.isEmpty()
            ? Optional.of(Scenario.of(file, options.overrides(), steps))
            : Optional.empty();
    int threads = options.threads();
    steps.forEach(step -> source.inputs().addNamedIn(Script.NAME, step));
    prepareOutputs();
    try (Simulation simulation =
        Installation.in(file).boot(simulationOptions.seed(), threads, timeline)) {
      RunReport report =
          capture.during(
              simulation,
              file.topology(),
              () ->
                  scenario.isPresent()
                      ? RunReport.ofScenario(
                          file,
                          scenario.get().play(simulation, managers),
                          simulation.inactiveLinks(),
                          timeline.entries())
                      : RunReport.ofSimulation(
                          file,
                          managers,
                          simulation.bringUp(managers),
                          simulation.inactiveLinks(),
                          timeline.entries()));
      if (dump != null) {
        Survey survey =
            simulation.run(vantage, Program.survey(PlacedSm.in(file).get(0).settings()));
        dump(survey, dump, timeline);
        List<String> missing = RunReport.missing(file.topology(), survey.subnet().stream());
        if (!missing.isEmpty()) {
          terminal.warn(
              "the dump lacks %s that %s cannot reach: %s"
                  .formatted(
                      Words.count(missing.size(), "node"),
                      file.topology().name(vantage),
                      Words.list(missing)));
        }
      }
      if (page.isWanted()) {
        Scenario.Ending ending =
            report
                .scenario()
                .orElseGet(() -> Scenario.Ending.ofNothing(managers, file.topology().links()));
        draw(
            report,
            new Lookout.Simulated(
                file, simulation, vantage, PlacedSm.in(file).get(0).settings(), ending));
      }
      return report;
    }
  }

  private RunReport onHardware(Timeline timeline) throws IOException {
    // There is no --traffic here, so this only refuses the flags that go with it.
    traffic.steps();
    List<SmSection> listed = SmSection.read(source.hardwareSections(terminal));
    NodeNameMap names = source.names(terminal);
    UnaryOperator<SmSettings> overrides = options.overrides();
    try (HardwareSession session =
        new HardwareSession(source.openHardware(hardware.access(), options.threads(), timeline))) {
      SmSettings settings = overrides.apply(session.settings(listed));
      Path state = hardware.stateFile(session.localPort());
      List.of(state, SubnetFile.beside(state)).forEach(source.inputs()::add);
      prepareOutputs();
      LidMemory memory = hardware.lidMemory(session.localPort(), terminal);
      SubnetMemory groups = hardware.subnetMemory(session.localPort(), terminal);
      Optional<Rehearsal> rehearsal =
          hardware.applies() ? Optional.empty() : Optional.of(new Rehearsal());
      SweepResult sweep =
          session.run(
              Program.manager(
                  settings,
                  (manager, done) ->
                      rehearsal.ifPresentOrElse(
                          notes -> manager.remembering(groups).rehearse(memory, notes, done),
                          () -> manager.remembering(groups).sweep(memory, done))));
      SubnetCapture capture =
          new SubnetCapture(session.require(sweep.subnet()), names, terminal::warn);
      if (hardware.applies() && sweep.rival().isPresent()) {
        throw new EnvironmentException(
            "nothing was changed, because " + sweep.rival().get() + " is in charge",
            "Stop it first, or leave out --apply to see what weft would change");
      }
      if (hardware.applies()) {
        HardwareSession.refuse(sweep.obstacles());
      }
      if (dump != null) {
        dump(session.run(Program.survey(settings)), dump, timeline);
      }
      RunReport report =
          RunReport.ofHardware(
              session.localPort().toString(), capture, sweep, rehearsal, timeline.entries());
      if (page.isWanted()) {
        draw(report, new Lookout.Real(session, settings, Optional.empty(), listed, names));
      }
      return report;
    }
  }

  /** The page also has what a check finds in the fabric as the run has left it. */
  private void draw(RunReport report, Lookout lookout) throws IOException {
    page.write(
        RunPage.of(report, CheckPage.remarks(Checkup.from(lookout).diagnosis())), source.guard());
  }

  /** The site's own dumps have the same names as ours, and may be what the run was given. */
  private void prepareOutputs() throws IOException {
    OverwriteGuard guard = source.guard();
    page.prepare(guard);
    capture.prepare(guard);
    if (dump != null) {
      OutputFiles.makeFolder(dump);
      guard.refuse("--dump", dump);
      for (String name : OpenSmDump.FILES) {
        guard.refuse("--dump", dump.resolve(name));
      }
    }
  }

  private void dump(Survey survey, Path folder, Progress progress) throws IOException {
    Words.abridge(survey.problems())
        .forEach(problem -> terminal.warn("left out of the dump: " + problem));
    OpenSmDump.write(survey, folder, progress);
  }
}
