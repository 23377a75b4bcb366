package dev.weft.session.scenario.traffic;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.session.scenario.Activity;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.session.scenario.StepKind;
import dev.weft.simulator.verbs.QpAttributes;
import dev.weft.simulator.verbs.WorkRequest;
import dev.weft.simulator.workload.job.Jobs;
import dev.weft.simulator.workload.traffic.Repetition;
import dev.weft.simulator.workload.traffic.Traffic;
import dev.weft.simulator.workload.traffic.Workload;
import dev.weft.topology.Mtu;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.text.Units;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;

/** Starts synthetic traffic, which the run then waits for. */
public record StartTraffic(Values values) implements Step {
  /** Its kind of {@link Activity}. */
  public static final String NOUN = "traffic";

  private static final Key<Located<String>> NAME =
      new Key<>(
          "name",
          PortSelector.ONE,
          "what expectations and the report call it; the default is its pattern");
  private static final Key<String> OPERATION =
      new Key<>(
          "operation",
          ValueType.oneOf(List.of("write", "read", "send")),
          "RDMA write, RDMA read or send");
  private static final Key<Integer> SERVICE_LEVEL =
      new Key<>("sl", ValueType.integer(0, 15), "the service level");
  private static final Key<Integer> PARTITION =
      new Key<>(
          "pkey",
          ValueType.integer(1, 0xFFFF),
          "the partition; the default is the first that two hosts share");
  private static final Key<Mtu> MTU =
      new Key<>("mtu", ValueType.mtu(), "the most payload in a packet");
  private static final Key<Integer> TIMEOUT =
      new Key<>(
          "ack_timeout",
          ValueType.integer(1, 31),
          "the wait for an acknowledgement, as 4.096 us * 2^n");
  private static final Key<Integer> RETRIES =
      new Key<>(
          "retries",
          ValueType.integer(0, 7),
          "how often in a row a flow sends again before it fails");

  private static final Key<Boolean> CONNECT =
      new Key<>(
          "connect",
          ValueType.bool(),
          "whether each flow gets its path from the SA and connects by CM messages");
  private static final Keys KEYS =
      TrafficPatternKeys.KEYS.extend(
          "traffic", NAME, OPERATION, SERVICE_LEVEL, PARTITION, MTU, TIMEOUT, RETRIES, CONNECT);

  public static final Key<Step> KEY =
      new Key<>(
          "traffic",
          ValueType.either(PortSelector.ONE.map(StartTraffic::ofPattern), ValueType.mapping(KEYS))
              .map(StartTraffic::new),
          "starts flows of data");

  private static Values ofPattern(Located<String> pattern) {
    return KEYS.readAs(
        TrafficPatternKeys.PATTERN, new Tree.Scalar(pattern.value(), pattern.location()));
  }

  @Override
  public Optional<String> name() {
    return Optional.of(
        values.get(NAME).map(Located::value).orElse(TrafficPatternKeys.nameOf(values)));
  }

  @Override
  public void addTo(ScenarioPlan plan) {
    plan.refuseAtBoot("there can be no traffic", values.location());
    String name = name().orElseThrow();
    if (name.equals(Traffic.ALL)) {
      throw new InputException(
          values.location(NAME), "'all' means all traffic together; choose another name");
    }
    if (plan.activities().names("job").stream().map(Jobs::trafficName).anyMatch(name::equals)) {
      throw values
          .location(NAME)
          .error(Quotes.of(name) + " is the name of a job's own traffic; choose another");
    }
    TrafficPatternKeys.refuseUnless(
        values, OPERATION, kind -> !kind.equals("uniform") && !kind.equals("allreduce"));
    TrafficPatternKeys.refuseUnless(values, TIMEOUT, kind -> !kind.equals("uniform"));
    TrafficPatternKeys.refuseUnless(values, RETRIES, kind -> !kind.equals("uniform"));
    TrafficPatternKeys.refuseUnless(values, CONNECT, kind -> !kind.equals("uniform"));
    QpAttributes.RetryPolicy usual = QpAttributes.RetryPolicy.DEFAULT;
    Workload workload =
        new Workload(
            name,
            TrafficPatternKeys.read(values, plan),
            TrafficPatternKeys.repetition(values),
            WorkRequest.Operation.valueOf(
                values.get(OPERATION).orElse("write").toUpperCase(Locale.ROOT)),
            values.get(SERVICE_LEVEL).stream().mapToInt(level -> level).findFirst(),
            values.get(PARTITION).stream().mapToInt(PartitionKeys::partition).findFirst(),
            values.get(MTU).map(Mtu::bytes).orElse(4096),
            new QpAttributes.RetryPolicy(
                values.get(TIMEOUT).orElse(usual.timeoutCode()),
                values.get(RETRIES).orElse(usual.retries())),
            values.get(CONNECT).orElse(false));

    plan.start(
        new Activity(NOUN, name, values.location()),
        StepKind.TRAFFIC.of(
            name, amount(workload), Words.count(workload.pattern().flows(), "flow")),
        (testbed, onFailure) -> testbed.traffic().start(workload, onFailure));
  }

  private static String amount(Workload workload) {
    OptionalLong bytes = workload.plannedBytes();
    Repetition repetition = workload.repetition();
    return bytes.isPresent()
        ? Units.bytes(bytes.getAsLong())
        : (repetition.messages() == Repetition.UNLIMITED ? "for " : "for up to ")
            + Units.time(repetition.durationNs());
  }
}
