package dev.weft.session.study;

import static java.util.Objects.requireNonNull;

import dev.weft.api.result.StudyShare;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads the reports of a study's shards, and insists on having each of them once. */
public final class ShareReports {
  /** A count that may outgrow an {@code int}. */
  public static final ValueType<Long> LONG =
      ValueType.scalar(
          "a whole number",
          (text, location) -> {
            try {
              return Long.parseLong(text);
            } catch (NumberFormatException e) {
              throw new InputException(
                  location, "expected a whole number, but found " + Quotes.of(text));
            }
          });

  /** A rate or a percentage, as Java writes a {@code double}. */
  public static final ValueType<Double> FIGURE =
      ValueType.scalar(
          "a number",
          (text, location) -> {
            if (!text.matches("\\d{1,20}(\\.\\d{1,20})?([eE][-+]?\\d{1,2})?")) {
              throw new InputException(location, "expected a number, but found " + Quotes.of(text));
            }
            return Double.parseDouble(text);
          });

  private static final ValueType<Integer> SHARES = ValueType.integer(1, 999_999_999);
  private static final Key<String> COMMAND = new Key<>("command", ValueType.text(), "what made it");
  private static final Key<String> STUDY =
      new Key<>("study", ValueType.text(), "its study's fingerprint");
  private static final Key<Integer> NUMBER = new Key<>("number", SHARES, "which share it is");
  private static final Key<Integer> OF = new Key<>("of", SHARES, "how many shares there are");
  private static final Key<StudyShare> SHARE =
      new Key<>(
          "shard",
          ValueType.mapping(Keys.of("a shard", COMMAND, STUDY, NUMBER, OF))
              .map(
                  values ->
                      new StudyShare(
                          values.require(COMMAND),
                          values.require(STUDY),
                          values.require(NUMBER),
                          values.require(OF))),
          "which only a run with --shard and --json writes");

  private ShareReports() {}

  /** The reports in the order of their shards. {@code keys} are those beside {@code shard}. */
  public static List<Values> read(
      List<Path> files, String command, Keys keys, Consumer<String> warn) throws IOException {
    TreeMap<Integer, Values> reports = new TreeMap<>();
    List<String> repeated = new ArrayList<>();
    Located<StudyShare> first = null;
    for (Path file : files) {
      for (Tree tree : JsonTrees.read(file, warn)) {
        StudyShare shard = shardOf(tree, command);
        first = first == null ? new Located<>(shard, tree.location()) : first;
        requireSameStudy(shard, tree.location(), first);
        Values earlier =
            reports.putIfAbsent(shard.number(), keys.extend(keys.what(), SHARE).read(tree));
        if (earlier != null) {
          repeated.add(shard + " is in both " + earlier.location() + " and " + tree.location());
        }
      }
    }
    List<String> faults = new ArrayList<>(Words.abridge(repeated));
    missing(reports.keySet(), requireNonNull(first).value().of()).ifPresent(faults::add);
    if (!faults.isEmpty()) {
      throw new InputException(Location.of("--merge"), String.join("; ", faults));
    }
    return List.copyOf(reports.values());
  }

  private static StudyShare shardOf(Tree report, String command) {
    StudyShare shard =
        ValueType.named("a report", ValueType.tree()).read(report).stream()
            .filter(field -> field.name().equals(SHARE.name()))
            .map(field -> SHARE.type().read(field.value()))
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        report.location(), "this report has no 'shard', " + SHARE.help()));
    if (!shard.command().equals(command)) {
      throw new InputException(
          report.location(),
          "this is a shard of " + Quotes.of(shard.command()) + ", not of " + command);
    }
    if (shard.number() > shard.of()) {
      throw new InputException(report.location(), "there can be no " + shard);
    }
    return shard;
  }

  private static void requireSameStudy(
      StudyShare shard, Location location, Located<StudyShare> first) {
    if (shard.of() != first.value().of()) {
      throw new InputException(
          location,
          "%s does not go with %s in %s".formatted(shard, first.value(), first.location()));
    }
    if (!shard.study().equals(first.value().study())) {
      throw new InputException(
          location,
          "this shard is of another study than "
              + first.location()
              + ": the fabric, the flags or weft's version differ");
    }
  }

  /** As ranges, which is how {@code sbatch --array} takes them. {@code present} is in order. */
  private static Optional<String> missing(Set<Integer> present, int count) {
    List<String> ranges = new ArrayList<>();
    int next = 1;
    for (int number : Stream.concat(present.stream(), Stream.of(count + 1)).toList()) {
      if (number > next) {
        ranges.add(number - 1 == next ? Integer.toString(next) : next + "-" + (number - 1));
      }
      next = number + 1;
    }
    return ranges.isEmpty()
        ? Optional.empty()
        : Optional.of("of " + count + " shards, these are missing: " + String.join(",", ranges));
  }
}
