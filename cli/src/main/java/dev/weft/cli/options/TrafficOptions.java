package dev.weft.cli.options;

import dev.weft.session.scenario.job.StartJob;
import dev.weft.session.scenario.traffic.TrafficPatternKeys;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Tree;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The flags that stand for one traffic or job step at time 0. Each is the step's key of the same
 * name.
 */
public final class TrafficOptions {

  @Option(
      names = "--traffic",
      paramLabel = "PATTERN",
      description =
          "Send traffic once the subnet is up: flow, permutation, shift, incast, all-to-all, allreduce, uniform, ping-pong, or the name of a file of flows.")
  private @Nullable String pattern;

  @Option(
      names = "--job",
      paramLabel = "WORK",
      description =
          "Run a job once the subnet is up: allreduce, allgather, reduce-scatter, all-to-all, broadcast, send-receive, or the name of a GOAL file.")
  private @Nullable String job;

  @Option(
      names = "--ranks",
      paramLabel = "N",
      description = "How many ranks the job has. The default is all that its hosts have.")
  private @Nullable String ranks;

  @Option(
      names = "--ranks-per-host",
      paramLabel = "N",
      description = "The default is one for each adapter.")
  private @Nullable String ranksPerHost;

  @Option(
      names = "--placement",
      paramLabel = "ORDER",
      description =
          "packed, random, or the hosts in the order of their ranks. The default is packed.")
  private @Nullable String placement;

  @Option(
      names = "--algorithm",
      paramLabel = "NAME",
      description = "ring or tree. The default is whichever should be quickest.")
  private @Nullable String algorithm;

  @Option(
      names = "--iterations",
      paramLabel = "N",
      description = "How often the job repeats each size. The default is once.")
  private @Nullable String iterations;

  @Option(
      names = "--size",
      paramLabel = "BYTES",
      description =
          "The size of each flow or of each of its messages, such as 16MB. The default is 1MB, and for a ping-pong 2. For a job, each rank's buffer, a list such as 1MB,1GB, or a range such as 1KiB..8GiB; the default is 32MiB.")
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
    List<Tree.Entry> ofTraffic = new ArrayList<>();
    add(ofTraffic, "messages", messages);
    add(ofTraffic, "duration", duration);
    add(ofTraffic, "from", from);
    add(ofTraffic, "to", to);
    add(ofTraffic, "load", load);
    List<Tree.Entry> ofJob = new ArrayList<>();
    add(ofJob, "ranks", ranks);
    add(ofJob, "ranks_per_host", ranksPerHost);
    add(ofJob, "placement", placement);
    add(ofJob, "algorithm", algorithm);
    add(ofJob, "iterations", iterations);
    List<Tree.Entry> keys = new ArrayList<>();
    add(keys, "size", size);
    add(keys, "hosts", hosts);
    if (job != null && pattern != null) {
      throw Location.of("--job").error("give --job or --traffic; a scenario can run both");
    }
    refuseIf(job == null, ofJob, "this needs --job, such as --job allreduce");
    refuseIf(job != null, ofTraffic, "this goes with --traffic, not with --job");
    refuseIf(pattern == null, ofTraffic, "this needs --traffic, such as --traffic permutation");
    refuseIf(
        job == null && pattern == null,
        keys,
        "this needs --traffic or --job, such as --traffic permutation");
    keys.addAll(ofJob);
    keys.addAll(ofTraffic);
    if (job != null) {
      return Optional.of(
          step("job", isFile(job, StartJob.COLLECTIVES) ? "goal" : "collective", job, keys));
    }
    return Optional.ofNullable(pattern)
        .map(
            given ->
                step(
                    "traffic",
                    isFile(given, TrafficPatternKeys.NAMES) ? "file" : "pattern",
                    given,
                    keys));
  }

  private static boolean isFile(String value, List<String> names) {
    return !names.contains(value) && (new File(value).exists() || value.matches(".*[./].*"));
  }

  private static void refuseIf(boolean isWrong, List<Tree.Entry> flags, String why) {
    if (isWrong && !flags.isEmpty()) {
      throw flags.get(0).location().error(why);
    }
  }

  private static Tree step(String flag, String key, String value, List<Tree.Entry> others) {
    Location at = Location.of("--" + flag);
    List<Tree.Entry> keys = new ArrayList<>(others);
    keys.add(new Tree.Entry(key, new Tree.Scalar(value, at), at));
    return new Tree.Mapping(List.of(new Tree.Entry(flag, new Tree.Mapping(keys, at), at)), at);
  }

  private static void add(List<Tree.Entry> keys, String key, @Nullable String value) {
    if (value != null) {
      Location at = Location.of("--" + key.replace('_', '-'));
      keys.add(new Tree.Entry(key, new Tree.Scalar(value, at), at));
    }
  }
}
