package dev.weft.cli;

import dev.weft.cli.console.Console;
import dev.weft.cli.console.ServeLog;
import dev.weft.cli.options.HardwareOptions;
import dev.weft.cli.options.SessionOptions;
import dev.weft.cli.output.Terminal;
import dev.weft.passthrough.attach.AttachServer;
import dev.weft.passthrough.attach.Rendezvous;
import dev.weft.passthrough.hardware.HardwareSession;
import dev.weft.passthrough.process.StopSignal;
import dev.weft.session.SimulatedSession;
import dev.weft.session.spec.FabricSpec;
import dev.weft.topology.text.Words;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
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

  @Mixin private SessionOptions options;
  @Mixin private HardwareOptions hardware;

  private final Terminal terminal;

  ServeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    ServeLog log = new ServeLog(terminal, json);
    return options.source().isHardware() ? onHardware(log) : inSimulation(log);
  }

  private int inSimulation(ServeLog log) throws IOException {
    Rendezvous rendezvous = Rendezvous.named(name);
    FabricSpec spec = options.source().read(terminal);
    // The name is claimed before the boot, which may take a while.
    AttachServer server = new AttachServer(rendezvous);
    try (StopSignal signal = new StopSignal(server::stop, true);
        server;
        SimulatedSession session = options.boot(spec, Optional.empty(), false, log.observer())) {
      Words.abridge(session.start()).forEach(terminal::warn);
      session.flushEvents();
      String flag = name.equals(Rendezvous.DEFAULT_NAME) ? "" : " --name " + name;
      log.write("ready", name, "ready for: weft exec" + flag + " -- COMMAND", null);
      Console console = new Console(session, server::stop, log, terminal);
      SimulatedSession.Ending ending = server.run(session, console::start);
      if (ending.undecided() > 0) {
        terminal.warn(
            "the server ended with "
                + Words.count(ending.undecided(), "expectation")
                + " undecided");
      }
      return signal.endWith(status(console, ending.hasFailed()));
    }
  }

  private int onHardware(ServeLog log) {
    if (!hardware.applies()) {
      throw options
          .source()
          .misuse("A subnet manager must write, so serve needs --apply; run --hardware only looks");
    }
    try (HardwareSession session = options.openHardware(hardware, terminal, log.observer())) {
      Console console = new Console(session, session::stop, log, terminal);
      session.serve(console::start);
      return session.endWith(status(console, false));
    }
  }

  /** A line that was skipped may be why an expectation failed, so it comes first. */
  private static int status(Console console, boolean hasFailed) {
    return console.hasBadScript() ? ExitStatus.BAD_INPUT : ExitStatus.of(!hasFailed);
  }
}
