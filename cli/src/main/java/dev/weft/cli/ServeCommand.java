package dev.weft.cli;

import dev.weft.cli.console.Console;
import dev.weft.cli.exec.StopSignal;
import dev.weft.cli.hardware.HardwareSession;
import dev.weft.cli.options.FabricSource;
import dev.weft.cli.options.HardwareOptions;
import dev.weft.cli.options.ManagerOptions;
import dev.weft.cli.options.SimulationOptions;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.serve.LiveSimulation;
import dev.weft.cli.serve.ServeLog;
import dev.weft.passthrough.attach.Rendezvous;
import dev.weft.sm.LidMemory;
import dev.weft.sm.Obstacle;
import dev.weft.sm.Program;
import dev.weft.sm.SmSection;
import dev.weft.sm.SmSettings;
import dev.weft.sm.SubnetMemory;
import dev.weft.topology.file.FabricFile;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description =
        "Stay up, with a console: as a simulated fabric for exec, or as the real fabric's manager.",
    sortOptions = false)
final class ServeCommand implements Callable<Integer> {
  @Option(names = "--json", description = "Log one JSON object to a line.")
  private boolean json;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "What exec joins this server by, so that several can run.")
  private String name = Rendezvous.DEFAULT_NAME;

  @Mixin private SimulationOptions simulationOptions;
  @Mixin private FabricSource source;
  @Mixin private ManagerOptions options;
  @Mixin private HardwareOptions hardware;

  private final Terminal terminal;

  ServeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    return source.isHardware() ? onHardware() : inSimulation();
  }

  private int inSimulation() throws IOException {
    Rendezvous rendezvous = Rendezvous.named(name);
    FabricFile file = source.read(terminal);
    ServeLog log = new ServeLog(terminal, json);
    LiveSimulation live = new LiveSimulation(file, simulationOptions, options, rendezvous, log);
    try (StopSignal signal = new StopSignal(live::stop, true);
        live) {
      live.bringUp(terminal);
      String flag = name.equals(Rendezvous.DEFAULT_NAME) ? "" : " --name " + name;
      log.note(0, name, "ready for: weft exec" + flag + " -- COMMAND");
      Console console = new Console(live, live::stop, log, terminal);
      console.start();
      live.run();
      live.warnOfUndecided(terminal);
      return signal.endWith(status(console, live.hasFailed()));
    }
  }

  private int onHardware() throws IOException {
    List<SmSection> listed = SmSection.read(source.hardwareSections(terminal));
    UnaryOperator<SmSettings> overrides = options.overrides();
    if (!hardware.applies()) {
      throw source.misuse(
          "A subnet manager must write, so serve needs --apply; run --hardware only looks");
    }
    ServeLog log = new ServeLog(terminal, json);
    try (HardwareSession session =
        HardwareSession.untilStopped(
            source.openHardware(hardware.access(), options.threads(), log))) {
      SmSettings settings = overrides.apply(session.settings(listed));
      LidMemory memory = hardware.lidMemory(session.localPort(), terminal);
      SubnetMemory groups = hardware.subnetMemory(session.localPort(), terminal);
      Console console = new Console(Console.Fabric.REAL, session::stop, log, terminal);
      console.start();
      try {
        HardwareSession.refuse(
            session.run(
                Program.<List<Obstacle>>manager(
                    settings,
                    (manager, giveUp) ->
                        manager
                            .remembering(groups)
                            .serve(
                                memory,
                                sweep -> {
                                  if (!sweep.obstacles().isEmpty()) {
                                    giveUp.accept(sweep.obstacles());
                                  }
                                }))));
      } catch (CancellationException stopped) {
        return session.endWith(status(console, false));
      }
    } catch (CancellationException stoppedWhileStarting) {
      return ExitStatus.GOOD;
    }
    throw new IllegalStateException("the manager ended by itself");
  }

  /** A line that was skipped may be why an expectation failed, so it comes first. */
  private static int status(Console console, boolean hasFailed) {
    if (console.hasBadScript()) {
      return ExitStatus.BAD_INPUT;
    }
    return hasFailed ? ExitStatus.FAILED : ExitStatus.GOOD;
  }
}
