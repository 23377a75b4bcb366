package dev.weft.cli;

import static java.util.Objects.requireNonNull;

import dev.weft.cli.output.Terminal;
import dev.weft.passthrough.EnvironmentException;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.TypedKeys;
import dev.weft.topology.output.WriteException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code weft} command. */
@Command(
    name = "weft",
    description = "Simulates an InfiniBand fabric, and manages it or a real one.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    usageHelpWidth = 100,
    versionProvider = Main.Version.class)
public final class Main {
  private static final List<String> COMMANDS =
      List.of(
          "run", "serve", "exec", "diff", "check", "trace", "what-if", "compare", "fuzz", "srp",
          "gen", "export");

  @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Show stack traces.")
  private boolean debug;

  private final Terminal terminal;

  private final TypedKeys keys;

  private Main(Terminal terminal, String... arguments) {
    this.terminal = terminal;
    // The stock tools take an M_Key after -y.
    keys = TypedKeys.in(String.join("\n", arguments).replaceAll("(?m)^-y", "m_key "));
  }

  public static void main(String[] arguments) {
    System.exit(execute(Terminal.standard(), arguments));
  }

  /** Runs a command line and returns its exit status. */
  public static int execute(Terminal terminal, String... arguments) {
    Main main = new Main(terminal, arguments);
    try {
      int status = main.commandLine(arguments.length == 0 ? "" : arguments[0]).execute(arguments);
      if (status == ExitStatus.GOOD || status == ExitStatus.FAILED) {
        terminal.out().flush();
      }
      return status;
    } catch (IOException | RuntimeException | Error e) {
      return main.explain(e);
    }
  }

  /** Every command and its flags. */
  static CommandLine commands() {
    return new Main(Terminal.standard()).commandLine("");
  }

  /**
   * Reading the flags of every command takes a tenth of a second, so one that is named comes alone.
   */
  private CommandLine commandLine(String firstWord) {
    CommandLine line = new CommandLine(this);
    (COMMANDS.contains(firstWord) ? List.of(firstWord) : COMMANDS)
        .forEach(name -> line.addSubcommand(command(name)));
    return line.setExpandAtFiles(false)
        .setOut(new PrintWriter(terminal.out()))
        .setErr(terminal.err())
        .setParameterExceptionHandler((e, arguments) -> explainUsage(e))
        .setExecutionExceptionHandler((e, command, parsed) -> explain(e));
  }

  private Object command(String name) {
    return switch (name) {
      case "run" -> new RunCommand(terminal);
      case "serve" -> new ServeCommand(terminal);
      case "exec" -> new ExecCommand(terminal);
      case "diff" -> new DiffCommand(terminal);
      case "check" -> new CheckCommand(terminal);
      case "trace" -> new TraceCommand(terminal);
      case "what-if" -> new WhatIfCommand(terminal);
      case "compare" -> new CompareCommand(terminal);
      case "fuzz" -> new FuzzCommand(terminal);
      case "srp" -> SrpCommand.withActions(terminal);
      case "gen" -> GenCommand.withDesigns(terminal);
      case "export" -> new ExportCommand(terminal);
      default -> throw new IllegalArgumentException(name);
    };
  }

  private int explainUsage(ParameterException e) {
    CommandLine command = e.getCommandLine();
    terminal.error(keys.hideIn(String.valueOf(e.getMessage())));
    if (!UnmatchedArgumentException.printSuggestions(e, terminal.err())) {
      terminal.err().print(command.getSubcommands().isEmpty() ? "" : command.getUsageMessage());
    }
    terminal.err().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitStatus.BAD_INPUT;
  }

  private int explain(Throwable thrown) {
    if (debug) {
      thrown.printStackTrace(terminal.err());
    }
    Throwable e =
        thrown instanceof UncheckedIOException io ? requireNonNull(io.getCause()) : thrown;
    if (e instanceof InputException) {
      terminal.error(keys.hideIn(String.valueOf(e.getMessage())));
      return ExitStatus.BAD_INPUT;
    }
    if (e instanceof EnvironmentException || e instanceof WriteException) {
      terminal.error(keys.hideIn(String.valueOf(e.getMessage())));
    } else if (e instanceof CancellationException) {
      terminal.error("stopped by a signal");
    } else if (e instanceof AccessDeniedException denied) {
      terminal.error(denied.getFile() + ": permission denied");
    } else if (e instanceof IOException) {
      terminal.error("cannot write the output: " + e.getMessage());
    } else if (e instanceof OutOfMemoryError) {
      terminal.error("out of memory; allow more, for example with WEFT_JAVA_OPTS=-Xmx4g");
    } else {
      terminal.error("internal error: " + e + (debug ? "" : "; --debug shows where"));
      return ExitStatus.INTERNAL;
    }
    return ExitStatus.ENVIRONMENT;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"weft " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
