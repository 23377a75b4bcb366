package dev.weft.cli;

import dev.weft.cli.options.SrpOptions;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.text.SrpSummary;
import dev.weft.management.srp.AddTarget;
import dev.weft.session.storage.SrpQuestions;
import dev.weft.session.storage.SrpResult;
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
import picocli.CommandLine.ParameterException;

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
    SrpResult<SrpResult.Connections> result =
        options.ask(
            terminal,
            apply,
            (host, ports) ->
                requests.isEmpty()
                    ? SrpQuestions.connect(host, ports, host.mapping().orElseThrow(this::noMapping))
                    : SrpQuestions.connect(host, host.firstActive(ports), requests));
    return ExitStatus.of(options.show(result, terminal, SrpSummary::connections));
  }

  private ParameterException noMapping() {
    return options
        .source()
        .misuse("Give add_target strings, or a FABRIC whose srp section has a mapping");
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
