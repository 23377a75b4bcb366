package dev.weft.cli;

import dev.weft.api.result.WhatIfResult;
import dev.weft.cli.options.SessionOptions;
import dev.weft.cli.options.ShardOption;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.text.WhatIfSummary;
import dev.weft.session.Session;
import dev.weft.session.SessionObserver;
import dev.weft.session.question.WhatIfQuestion;
import dev.weft.session.study.ShareMerger;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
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
  @Mixin private SessionOptions options;

  private final Terminal terminal;

  WhatIfCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    WhatIfResult result =
        shard.merges() ? ShareMerger.whatIf(shard.merged(), terminal::warn) : study();
    terminal.showStudy(result, json, WhatIfSummary::print);
    return ExitStatus.GOOD;
  }

  private WhatIfResult study() {
    if (each != null && !together.isEmpty()) {
      throw options.source().misuse("Give either --each or --fail");
    }
    List<String> kinds =
        each == null
            ? WhatIfQuestion.KINDS
            : List.of(
                ValueType.oneOf(WhatIfQuestion.KINDS)
                    .read(new Tree.Scalar(each, Location.of("--each"))));
    WhatIfQuestion question = new WhatIfQuestion(kinds, together, shard.share(), options.threads());
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      return survey(question, progress.observer()).get();
    }
  }

  private Supplier<WhatIfResult> survey(WhatIfQuestion question, SessionObserver observer) {
    try (Session session = options.openToLook(terminal, observer)) {
      return question.survey(session);
    }
  }
}
