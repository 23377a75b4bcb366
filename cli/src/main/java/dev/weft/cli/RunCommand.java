package dev.weft.cli;

import dev.weft.cli.options.CaptureOptions;
import dev.weft.cli.options.FastOption;
import dev.weft.cli.options.HardwareOptions;
import dev.weft.cli.options.ReportOption;
import dev.weft.cli.options.SessionOptions;
import dev.weft.cli.options.TrafficOptions;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.report.Page;
import dev.weft.cli.text.RunSummary;
import dev.weft.session.Session;
import dev.weft.session.SessionObserver;
import dev.weft.session.question.DumpQuestion;
import dev.weft.session.question.FlowsQuestion;
import dev.weft.session.question.PageQuestion;
import dev.weft.session.question.RunQuestion;
import dev.weft.session.result.RunResult;
import dev.weft.session.spec.FabricSpec;
import dev.weft.session.spec.OverwriteGuard;
import dev.weft.topology.input.Location;
import dev.weft.topology.output.OutputFiles;
import dev.weft.topology.tree.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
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

  @Option(
      names = "--flows",
      paramLabel = "FILE",
      description = "Write each flow of the traffic to FILE, as a row of CSV.")
  private @Nullable Path flows;

  @Mixin private ReportOption page;
  @Mixin private TrafficOptions traffic;
  @Mixin private FastOption fast;
  @Mixin private CaptureOptions capture;
  @Mixin private SessionOptions options;
  @Mixin private HardwareOptions hardware;

  private final Terminal terminal;

  RunCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    RunResult result;
    try (ProgressDisplay progress = new ProgressDisplay(terminal);
        Session session = open(progress.observer(!fast.isOn()))) {
      result = session.ask(flows == null ? new RunQuestion() : new FlowsQuestion(flows));
      if (dump != null) {
        session.ask(new DumpQuestion(dump));
      }
      if (page.isWanted()) {
        page.write(
            Page.ofRun(session.ask(new PageQuestion(Optional.of(result)))),
            options.source().guard(terminal));
      }
    }
    RunSummary.warn(result, terminal);
    terminal.show(result, json, RunSummary::print);
    return ExitStatus.of(!result.hasFailed());
  }

  private Session open(SessionObserver observer) throws IOException {
    boolean isHardware = options.source().isHardware();
    Optional<Tree> step = traffic.step();
    if (isHardware) {
      Session session = options.openHardware(hardware, terminal, observer);
      try {
        prepareOutputs(); // Only now is the name of the LID state known.
        return session;
      } catch (IOException | RuntimeException e) {
        session.close();
        throw e;
      }
    }
    FabricSpec written = options.source().read(terminal);
    FabricSpec spec = step.map(written::withFirstStep).orElse(written);
    prepareOutputs();
    return options.boot(spec, capture.pcap(), fast.isOn(), observer);
  }

  /** The site's own dumps have the same names as ours, and may be what the run was given. */
  private void prepareOutputs() throws IOException {
    OverwriteGuard guard = options.source().guard(terminal);
    page.prepare(guard);
    capture.prepare(guard);
    if (flows != null) {
      if (flows.toString().equals("-")) {
        throw Location.of("--flows").error("name a file, since standard output has the report");
      }
      OutputFiles.checkPlace(flows);
      guard.refuse("--flows", flows);
    }
    if (dump != null) {
      OutputFiles.makeFolder(dump);
      guard.refuse("--dump", dump);
      for (Path file : new DumpQuestion(dump).files()) {
        guard.refuse("--dump", file);
      }
    }
  }
}
