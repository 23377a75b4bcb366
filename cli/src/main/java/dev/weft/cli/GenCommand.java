package dev.weft.cli;

import dev.weft.cli.output.Terminal;
import dev.weft.session.analysis.export.ExportFormat;
import dev.weft.topology.Mtu;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.generate.Generator;
import dev.weft.topology.input.Location;
import dev.weft.topology.output.OutputFiles;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Tree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code weft gen DESIGN}. Its flags are the keys that a fabric file's {@code generate} takes. */
final class GenCommand implements Callable<Integer> {
  private final Generator generator;
  private final Terminal terminal;
  private final CommandSpec spec;

  private GenCommand(Generator generator, Terminal terminal) {
    this.generator = generator;
    this.terminal = terminal;
    spec = CommandSpec.wrapWithoutInspection(this).name(dashed(generator.key()));
    spec.usageMessage().description(sentence(generator.help())).sortOptions(false);
    for (Key<?> key : generator.parameters().all()) {
      addOption(key.name().toUpperCase(Locale.ROOT), sentence(key.help()), flag(key));
    }
    addOption("FORMAT", ExportFormat.NAMES + ". The default is yaml.", "--to");
    addOption("FILE", "Write here, not to standard output.", "-o", "--output");
  }

  static CommandLine withDesigns(Terminal terminal) {
    CommandSpec gen = CommandSpec.create().name("gen");
    gen.usageMessage()
        .description("Generate a fabric of a common design.")
        .synopsisSubcommandLabel("DESIGN");
    for (Generator generator : Generator.values()) {
      CommandSpec design = new GenCommand(generator, terminal).spec;
      gen.addSubcommand(design.name(), design);
    }
    return new CommandLine(gen);
  }

  @Override
  public Integer call() throws IOException {
    ExportFormat format = ExportFormat.named(value("--to").orElse("yaml"));
    List<Tree.Entry> given = new ArrayList<>();
    for (Key<?> key : generator.parameters().all()) {
      Location flag = Location.of(flag(key));
      value(flag(key))
          .ifPresent(
              text -> given.add(new Tree.Entry(key.name(), new Tree.Scalar(text, flag), flag)));
    }
    Tree parameters = new Tree.Mapping(given, Location.of("gen " + spec.name()));
    Topology topology = generator.generate(parameters, Rate.DEFAULT, Mtu.DEFAULT, terminal::warn);
    FabricFile file = new FabricFile(spec.name(), topology, Map.of(), List.of());
    OutputFiles.write(value("-o").orElse(null), terminal.out(), format.of(file, terminal::warn));
    return ExitStatus.GOOD;
  }

  private void addOption(String label, String help, String... names) {
    spec.addOption(
        OptionSpec.builder(names).type(String.class).paramLabel(label).description(help).build());
  }

  private Optional<String> value(String flag) {
    return Optional.ofNullable(spec.findOption(flag).getValue());
  }

  private static String flag(Key<?> key) {
    return "--" + dashed(key.name());
  }

  private static String dashed(String key) {
    return key.replace('_', '-');
  }

  private static String sentence(String help) {
    return Character.toUpperCase(help.charAt(0)) + help.substring(1) + ".";
  }
}
