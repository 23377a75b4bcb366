package dev.weft.cli.options;

import dev.weft.cli.output.Terminal;
import dev.weft.management.sm.SmSection;
import dev.weft.session.spec.Overrides;
import dev.weft.session.spec.OverwriteGuard;
import dev.weft.session.spec.SpecReader;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Located;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags that bring a site's other files to its fabric. */
public final class SiteOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--node-name-map",
      paramLabel = "FILE",
      description = "Names for the nodes of a capture or of the real fabric, by GUID.")
  private @Nullable Path nameMap;

  @Option(
      names = "--tables",
      paramLabel = "PATH",
      description = "Follow the site's own forwarding tables, from a dump or a folder of dumps.")
  private @Nullable Path tables;

  @Option(
      names = "--opensm-conf",
      paramLabel = "FILE",
      description =
          "Take the manager's settings from an opensm.conf, and from the files that it names.")
  private @Nullable Path openSmConf;

  private @Nullable SpecReader reader;

  public SpecReader reader(Terminal terminal) {
    return reader(terminal::warn);
  }

  /** There is one reader, so the first call decides who is warned. */
  public SpecReader reader(Consumer<String> warn) {
    if (reader == null) {
      refuseSharedInput();

      reader =
          new SpecReader(
              Optional.ofNullable(nameMap),
              Optional.ofNullable(tables),
              overrides(),
              Optional.ofNullable(openSmConf),
              warn);
    }
    return reader;
  }

  /** It knows the command's arguments, and the files that have been read when it is asked. */
  public OverwriteGuard guard(Terminal terminal) {
    Map<String, Path> arguments = new LinkedHashMap<>();
    for (ArgSpec argument : command.commandLine().getParseResult().matchedArgs()) {
      if (argument.getValue() instanceof Path path) {
        arguments.put(
            argument instanceof OptionSpec option ? option.shortestName() : argument.paramLabel(),
            path);
      }
    }
    return new OverwriteGuard(arguments, reader(terminal).inputs());
  }

  /** As any flag does, these override the file, in the commands that have them. */
  private Overrides overrides() {
    return new Overrides(
        this.<String>flag("--routing")
            .map(name -> SmSection.routingEngine(name, Location.of("--routing"))),
        flag("--adaptive-routing"),
        flag("--congestion-control"),
        this.<String>flag("--model").map(base -> new Located<>(base, Location.of("--model"))));
  }

  private <T> Optional<T> flag(String name) {
    return Optional.ofNullable(
        command.commandLine().getParseResult().<T>matchedOptionValue(name, null));
  }

  /** Whichever was read second would find nothing left, and be called empty. */
  private void refuseSharedInput() {
    Stream<Object> files =
        command.commandLine().getParseResult().matchedPositionals().stream()
            .distinct()
            .map(parameter -> parameter.<Object>getValue())
            .flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value));
    if (Stream.concat(files, Stream.of(nameMap, tables, openSmConf))
            .filter(TextFile.STANDARD_INPUT::equals)
            .count()
        > 1) {
      throw new InputException(
          TextFile.source(TextFile.STANDARD_INPUT),
          "only one file can be '-'; for another pipe, use the shell's <(COMMAND)");
    }
  }
}
