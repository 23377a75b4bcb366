package dev.weft.cli.options;

import dev.weft.session.scenario.traffic.TrafficPatternKeys;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Tree;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that stand for one traffic step at time 0. Each is the step's key of the same name. */
public final class TrafficOptions {

  @Option(
      names = "--traffic",
      paramLabel = "PATTERN",
      description =
          "Send traffic once the subnet is up: flow, permutation, shift, incast, all-to-all, allreduce, uniform, ping-pong, or the name of a file of flows.")
  private @Nullable String pattern;

  @Option(
      names = "--size",
      paramLabel = "BYTES",
      description =
          "The size of each flow or of each of its messages, such as 16MB. The default is 1MB, and for a ping-pong 2.")
  private @Nullable String size;

  @Option(
      names = "--messages",
      paramLabel = "N",
      description =
          "How many messages each flow sends. The default is 1, and for a ping-pong 1000.")
  private @Nullable String messages;

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      description = "For how long each flow posts messages, such as 10ms.")
  private @Nullable String duration;

  @Option(
      names = "--hosts",
      paramLabel = "HOSTS",
      description = "Who takes part. The default is every host.")
  private @Nullable String hosts;

  @Option(
      names = "--from",
      paramLabel = "HOSTS",
      description = "The senders of a flow, an incast or a ping-pong.")
  private @Nullable String from;

  @Option(names = "--to", paramLabel = "HOSTS", description = "Their receivers.")
  private @Nullable String to;

  @Option(
      names = "--load",
      paramLabel = "PERCENT",
      description = "The share of each link that a uniform load offers. The default is 50%%.")
  private @Nullable String load;

  /** The step, if the flags ask for one. */
  public Optional<Tree> step() {
    List<Tree.Entry> keys = new ArrayList<>();
    add(keys, "size", size);
    add(keys, "messages", messages);
    add(keys, "duration", duration);
    add(keys, "hosts", hosts);
    add(keys, "from", from);
    add(keys, "to", to);
    add(keys, "load", load);
    if (pattern == null) {
      if (!keys.isEmpty()) {
        throw new InputException(
            keys.get(0).location(), "this needs --traffic, such as --traffic permutation");
      }
      return Optional.empty();
    }
    Location at = Location.of("--traffic");
    boolean isFile =
        !TrafficPatternKeys.NAMES.contains(pattern)
            && (new File(pattern).exists() || pattern.matches(".*[./].*"));
    keys.add(new Tree.Entry(isFile ? "file" : "pattern", new Tree.Scalar(pattern, at), at));
    return Optional.of(
        new Tree.Mapping(List.of(new Tree.Entry("traffic", new Tree.Mapping(keys, at), at)), at));
  }

  private static void add(List<Tree.Entry> keys, String key, @Nullable String value) {
    if (value != null) {
      Location at = Location.of("--" + key);
      keys.add(new Tree.Entry(key, new Tree.Scalar(value, at), at));
    }
  }
}
