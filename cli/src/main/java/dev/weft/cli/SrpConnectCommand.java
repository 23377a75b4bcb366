package dev.weft.cli;

import dev.weft.cli.options.SrpOptions;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.srp.Logins;
import dev.weft.cli.srp.SrpReport;
import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.PortName;
import dev.weft.passthrough.hardware.SrpSysfs;
import dev.weft.topology.input.Location;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

@Command(
    name = "connect",
    description = {
      "Connect a host to targets.",
      "Each STRING is as for Linux's add_target, and goes to the one port that --on, -C and -P choose. Without any, the file's mapping is followed."
    },
    customSynopsis = "weft srp connect [OPTIONS] [FABRIC] [STRING...]",
    preprocessor = SrpConnectCommand.StringTaker.class,
    sortOptions = false)
final class SrpConnectCommand implements Callable<Integer> {
  @Option(names = "--apply", description = "With --hardware: write to the add_target files.")
  private boolean apply;

  @Mixin private SrpOptions options;
  private final Terminal terminal;
  private final List<String> strings = new ArrayList<>();

  SrpConnectCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    List<AddTarget> requests =
        IntStream.range(0, strings.size())
            .mapToObj(i -> AddTarget.parse(strings.get(i), Location.of("string " + (i + 1))))
            .toList();
    return options.run(terminal, choice -> connect(choice, requests));
  }

  private int connect(SrpOptions.Choice choice, List<AddTarget> requests) throws IOException {
    Logins logins = new Logins(choice.host(), options.isHardware() && !apply);
    if (requests.isEmpty()) {
      logins.follow(
          choice
              .mapping()
              .orElseThrow(
                  () ->
                      options
                          .source()
                          .misuse(
                              "Give add_target strings, or a FABRIC whose srp section has a mapping")),
          choice.ports());
    } else {
      PortName port = choice.first();
      requests.forEach(request -> logins.add(port, request));
    }
    SrpReport report = new SrpReport(terminal, options.isJson());
    report.complain(logins);
    report.logins(logins, SrpSysfs.ofThisMachine()::addTargetFile);
    return logins.hasFailed() ? ExitStatus.FAILED : ExitStatus.GOOD;
  }

  /**
   * Takes the strings away, before picocli can read the first of them as FABRIC. Each line is one.
   */
  static final class StringTaker implements IParameterPreprocessor {
    @Override
    public boolean preprocess(
        Stack<String> words, CommandSpec spec, ArgSpec none, Map<String, Object> info) {
      List<String> taken =
          new ArrayList<>(
              words.stream()
                  .filter(
                      word ->
                          word.contains("=") && !word.startsWith("-") && !new File(word).isFile())
                  .toList());
      words.removeAll(taken);
      // The stack has the last word at its bottom.
      Collections.reverse(taken);
      taken.stream()
          .flatMap(String::lines)
          .filter(line -> !line.isBlank())
          .forEach(((SrpConnectCommand) spec.userObject()).strings::add);
      return false;
    }
  }
}
