package dev.weft.cli;

import dev.weft.cli.console.BackgroundInput;
import dev.weft.cli.options.ManagerOptions;
import dev.weft.cli.options.SimulationOptions;
import dev.weft.cli.options.SiteOptions;
import dev.weft.cli.output.Terminal;
import dev.weft.management.ring.WorkOutcome;
import dev.weft.passthrough.attach.AttachHosts;
import dev.weft.passthrough.attach.AttachLibrary;
import dev.weft.passthrough.attach.AttachServer;
import dev.weft.passthrough.attach.HostLease;
import dev.weft.passthrough.attach.Rendezvous;
import dev.weft.passthrough.attach.SysfsLease;
import dev.weft.passthrough.process.ChildProcess;
import dev.weft.passthrough.vm.GuestImage;
import dev.weft.passthrough.vm.VirtualMachine;
import dev.weft.session.SessionObserver;
import dev.weft.session.SimulatedSession;
import dev.weft.session.SimulationSettings;
import dev.weft.session.spec.FabricSpec;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Stack;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "exec",
    description = "Run a stock InfiniBand tool, or a whole Linux, on a host of a simulated fabric.",
    customSynopsis = "weft exec [OPTIONS] [FABRIC] -- COMMAND...",
    preprocessor = ExecCommand.CommandSplitter.class,
    sortOptions = false)
final class ExecCommand implements Callable<Integer> {
  private static final List<String> BOOT_ONLY =
      List.of(
          "--after-scenario",
          "--seed",
          "--no-sm",
          "--routing",
          "--adaptive-routing",
          "--congestion-control",
          "--model",
          "--threads",
          "--tables",
          "--opensm-conf",
          "--node-name-map");

  @Spec private CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "FABRIC",
      description = "The fabric to boot for COMMAND. Without one, COMMAND joins a running serve.")
  private @Nullable Path fabric;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The server to join or, with a FABRIC, the name by which others can join.")
  private @Nullable String name;

  @Option(
      names = "--after-scenario",
      description = "Play the file's whole scenario before COMMAND, and not beside it.")
  private boolean afterScenario;

  @Option(
      names = "--vm",
      description = "Boot Linux under QEMU in the host's place, and run COMMAND there as root.")
  private boolean inVm;

  @Mixin private SiteOptions site;
  @Mixin private SimulationOptions simulationOptions;
  @Mixin private ManagerOptions options;

  private final Terminal terminal;
  private final List<String> command = new ArrayList<>();

  ExecCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (command.isEmpty()) {
      throw new ParameterException(
          spec.commandLine(), "Name a COMMAND after --, as in: weft exec FABRIC -- ibstat");
    }
    return fabric == null ? join() : boot(fabric);
  }

  private int join() throws IOException {
    for (String flag : BOOT_ONLY) {
      if (spec.commandLine().getParseResult().hasMatchedOption(flag)) {
        throw new ParameterException(spec.commandLine(), flag + " needs a FABRIC to boot");
      }
    }
    Rendezvous server = Rendezvous.named(Objects.requireNonNullElse(name, Rendezvous.DEFAULT_NAME));
    if (inVm) {
      return runGuest(prepareGuest(), server, () -> {});
    }
    ProcessBuilder attached = attachedTo(server);
    try (SysfsLease sysfs = server.join(host(), hostLocation())) {
      attached.environment().put(SysfsLease.VARIABLE, sysfs.root().toString());
      return ChildProcess.run(attached, terminal::error, ended -> {});
    }
  }

  private int boot(Path path) throws IOException {
    Rendezvous server = name == null ? Rendezvous.unnamed() : Rendezvous.named(name);
    FabricSpec file = site.reader(terminal).read(path);
    Optional<GuestImage> image = inVm ? Optional.of(prepareGuest()) : Optional.empty();
    SimulationSettings settings = simulationOptions.settings(options.threads(), Optional.empty());
    try (AttachServer tools = new AttachServer(server);
        SimulatedSession session =
            SimulatedSession.boot(
                file, settings, SessionObserver.withoutHistory(terminal::warn, Optional.empty()))) {
      // A guest takes seconds to boot, and the scenario's times count from the command's start.
      Words.abridge(inVm && !afterScenario ? session.startHeld() : session.start())
          .forEach(terminal::warn);
      if (afterScenario && !session.settle().isEmpty()) {
        terminal.warn("an expectation of the scenario failed; weft run shows which");
      }
      return image.isPresent()
          ? serveGuest(image.get(), server, tools, session)
          : serveTool(server, tools, session);
    }
  }

  private int serveTool(Rendezvous server, AttachServer tools, SimulatedSession session) {
    ProcessBuilder attached = attachedTo(server);
    attached.environment().put(SysfsLease.VARIABLE, tools.holdSysfs(session, host()).toString());
    return ChildProcess.run(
        attached,
        terminal::error,
        process -> serveUntil(process.onExit(), () -> {}, tools, session));
  }

  private int serveGuest(
      GuestImage image, Rendezvous server, AttachServer tools, SimulatedSession session) {
    // Its failure is rethrown as it is, where a CompletableFuture would wrap it.
    WorkOutcome<Integer> guest =
        new WorkOutcome<>(() -> Uncheck.get(() -> runGuest(image, server, session::release)));
    CompletableFuture<Void> ended = new CompletableFuture<>();
    Thread thread =
        new Thread(
            () -> {
              guest.reach();
              ended.complete(null);
            },
            "weft-guest");
    serveUntil(ended, thread::start, tools, session);
    return guest.get();
  }

  private void serveUntil(
      CompletableFuture<?> end, Runnable onceServed, AttachServer tools, SimulatedSession session) {
    CompletableFuture<Void> stopped = end.thenRun(tools::stop);
    boolean hasPlayed = tools.run(session, onceServed).hasPlayed();
    stopped.join();
    if (!hasPlayed) {
      terminal.warn("the command ended before the scenario did; --after-scenario plays that first");
    }
  }

  private GuestImage prepareGuest() throws IOException {
    return GuestImage.prepare(System.getenv(), terminal::error);
  }

  private int runGuest(GuestImage image, Rendezvous server, Runnable onReady) throws IOException {
    try (HostLease host = server.borrow(host(), hostLocation())) {
      return new VirtualMachine(image, terminal::error)
          .run(host, command, new BackgroundInput(), onReady);
    }
  }

  /** Empty for the server's default. */
  private String host() {
    return simulationOptions.on().orElse(System.getenv().getOrDefault(AttachHosts.VARIABLE, ""));
  }

  private Location hostLocation() {
    return Location.of(simulationOptions.on().isPresent() ? "--on" : AttachHosts.VARIABLE);
  }

  private ProcessBuilder attachedTo(Rendezvous server) {
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    builder.environment().putAll(AttachLibrary.find().variables(server, System.getenv()));
    simulationOptions.on().ifPresent(host -> builder.environment().put(AttachHosts.VARIABLE, host));
    return builder;
  }

  /** Takes the words after {@code --} away, before picocli can read the first of them as FABRIC. */
  static final class CommandSplitter implements IParameterPreprocessor {
    @Override
    public boolean preprocess(
        Stack<String> words, CommandSpec spec, ArgSpec none, Map<String, Object> info) {
      // The stack has the last word at its bottom.
      int separator = words.lastIndexOf("--");
      if (separator >= 0) {
        List<String> command = ((ExecCommand) spec.userObject()).command;
        command.addAll(words.subList(0, separator));
        Collections.reverse(command);
        words.subList(0, separator + 1).clear();
      }
      return false;
    }
  }
}
