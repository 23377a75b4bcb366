package dev.weft.cli.options;

import dev.weft.session.study.ShareRequest;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * The flags with which the tasks of a job array share out one study, and their reports become one.
 */
public final class ShardOption {
  private static final Pattern FORM = Pattern.compile("(\\d{1,9})/(\\d{1,9})");
  private static final List<String> OUTPUTS = List.of("--json", "--csv", "--report");
  private static final Set<String> GO_WITH_MERGE = Set.of("--merge", "--debug");

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Do only the Ith of N shares, counted from 1, as in a job array.")
  private @Nullable String shard;

  @Option(
      names = "--merge",
      arity = "1..*",
      paramLabel = "FILE",
      description = "Report on the whole study, from what its shards wrote with --json.")
  private List<Path> merged = new ArrayList<>();

  /** Also refuses flags that could have no effect, and a share that is none. */
  public boolean merges() {
    share();
    CommandLine.ParseResult given = command.commandLine().getParseResult();
    if (!merged.isEmpty()
        && !(given.matchedPositionals().isEmpty()
            && given.matchedOptions().stream()
                .allMatch(
                    flag ->
                        GO_WITH_MERGE.contains(flag.longestName())
                            || OUTPUTS.contains(flag.longestName())))) {
      throw new ParameterException(
          command.commandLine(),
          "--merge takes no FABRIC, and no flag but "
              + Words.some(
                  OUTPUTS.stream().filter(flag -> command.findOption(flag) != null).toList()));
    }
    return !merged.isEmpty();
  }

  public List<Path> merged() {
    return merged;
  }

  public Optional<ShareRequest> share() {
    if (shard == null) {
      return Optional.empty();
    }
    Matcher form = FORM.matcher(shard.strip());
    int number = form.matches() ? Integer.parseInt(form.group(1)) : 0;
    if (number < 1 || number > Integer.parseInt(form.group(2))) {
      throw new InputException(
          Location.of("--shard"),
          "expected I/N with I from 1 to N, such as 3/8, but found " + Quotes.of(shard));
    }
    return Optional.of(new ShareRequest(number, Integer.parseInt(form.group(2))));
  }
}
