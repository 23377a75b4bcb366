package dev.weft.cli;

import dev.weft.cli.check.Lookout;
import dev.weft.cli.options.LookoutOptions;
import dev.weft.cli.options.ShardOption;
import dev.weft.cli.output.AdaptiveSwitches;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.shard.Fingerprint;
import dev.weft.cli.shard.Shard;
import dev.weft.cli.whatif.Failure;
import dev.weft.cli.whatif.Parts;
import dev.weft.cli.whatif.WhatIfReport;
import dev.weft.discovery.Subnet;
import dev.weft.discovery.Survey;
import dev.weft.routing.RoutingEngine;
import dev.weft.sm.Program;
import dev.weft.sm.RunObserver;
import dev.weft.sm.SmSettings;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.whatif.Study;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "what-if",
    description = "Predict what the failure of each link or switch would do. Nothing is changed.",
    sortOptions = false)
final class WhatIfCommand implements Callable<Integer> {
  @Option(
      names = "--each",
      paramLabel = "KIND",
      description = "Fail each link, or each switch. The default is both.")
  private @Nullable String each;

  @Option(
      names = "--fail",
      paramLabel = "PARTS",
      description = "Fail these together: switches, hosts, or the links at ports. May be repeated.")
  private List<String> together = new ArrayList<>();

  @Option(names = "--json", description = "Report every failure, as one line of JSON.")
  private boolean json;

  @Mixin private ShardOption shard;
  @Mixin private LookoutOptions options;

  private final Terminal terminal;

  private record Subject(
      String name, RoutingEngine engine, Study study, Parts parts, AdaptiveSwitches adaptive) {
    List<Failure> each() {
      return parts.each(study.switches());
    }

    /** The names of all links stand for the cabling. */
    Fingerprint fingerprint(List<Failure> tried) {
      Fingerprint fingerprint = new Fingerprint().add(name).add(engine.name());
      Stream.concat(tried.stream(), each().stream()).map(Failure::name).forEach(fingerprint::add);
      study.describeTo(fingerprint::addBytes);
      return fingerprint;
    }
  }

  WhatIfCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (shard.merges()) {
      return print(
          WhatIfReport.merge(shard.reports(WhatIfReport.KEYS, terminal)), Optional.empty());
    }
    if (each != null && !together.isEmpty()) {
      throw options.source().misuse("Give either --each or --fail");
    }
    Predicate<Failure> wanted = wanted();
    ForkJoinPool pool = new ForkJoinPool(options.threads());
    WhatIfReport report;
    Optional<Shard> share;
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      Subject subject = look(progress, pool);
      List<Failure> all =
          together.isEmpty()
              ? subject.each().stream().filter(wanted).toList()
              : List.of(subject.parts.together(together));
      List<Failure> mine = shard.indexes(all.size()).mapToObj(all::get).toList();
      report =
          pool.submit(
                  () ->
                      WhatIfReport.of(
                          subject.name,
                          subject.study,
                          subject.parts,
                          subject.adaptive,
                          mine,
                          progress))
              .join();
      share = shard.of(() -> subject.fingerprint(all));
    } finally {
      pool.shutdown();
    }
    return print(report, share);
  }

  private Predicate<Failure> wanted() {
    if (each == null) {
      return failure -> true;
    }
    String kind =
        ValueType.oneOf(List.of(Failure.LINK, Failure.SWITCH))
            .read(new Tree.Scalar(each, Location.of("--each")));
    return failure -> failure.kind().equals(kind);
  }

  /** The fabric is let go before the study, which needs only what was read. */
  private Subject look(RunObserver progress, ForkJoinPool pool) {
    try (Lookout lookout = options.open(terminal, progress)) {
      SmSettings settings = lookout.settings();
      Survey survey = lookout.run(Program.survey(settings));
      Words.abridge(survey.problems()).forEach(problem -> terminal.warn("left out: " + problem));
      FabricFile file = lookout.fabric(survey.subnet(), terminal::warn);
      Subnet subnet =
          survey
              .subnet()
              .filter(found -> !found.switches().isEmpty())
              .orElseThrow(
                  () ->
                      new InputException(
                          Location.of(file.name()),
                          "no switch can be reached, so there are no routes to study"));
      Parts parts = new Parts(subnet, file.topology());
      Study study =
          pool.submit(
                  () ->
                      new Study(
                          subnet,
                          survey.tables(),
                          settings.routing(),
                          settings.policy().routes().isPresent()))
              .join();
      checkSound(file.name(), study, parts);
      return new Subject(
          file.name(),
          settings.routing(),
          study,
          parts,
          lookout.adaptiveSwitches(subnet, parts::switchName));
    }
  }

  private void checkSound(String name, Study study, Parts parts) {
    if (study.hostPorts().isEmpty()) {
      throw new InputException(
          Location.of(name),
          "no host has a LID, so there are no routes to study; a subnet manager must have run");
    }
    if (!study.unaddressed().isEmpty()) {
      terminal.warn(
          "left out, for want of a LID of their own: "
              + Words.list(study.unaddressed().stream().map(parts::name).toList()));
    }
    if (study.mended() > 0) {
      terminal.warn(
          "the study starts from a repair of "
              + Words.count(study.mended(), "table entry that leads", "table entries that lead")
              + " nowhere");
    }
  }

  private int print(WhatIfReport report, Optional<Shard> share) throws IOException {
    if (json) {
      report.writeJson(terminal.out(), share);
    } else {
      report.print(terminal);
    }
    return ExitStatus.GOOD;
  }
}
