package dev.weft.management.sm;

import dev.weft.management.congestion.CongestionControl;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.mad.Clock;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.Transactions;
import dev.weft.management.routing.RouteHistory;
import dev.weft.management.routing.RoutingEngine;
import dev.weft.management.routing.RoutingEngines;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/**
 * How one subnet manager behaves.
 *
 * @param lmc the LMC to give every port of an end node; if empty, each keeps the one that it has
 * @param subnetPrefix if empty, the subnet keeps the one that it has
 * @param drain if it is stated at all, a new master also puts to use the links that it finds
 *     without routes
 * @param adaptiveLevels a bit for each SL that is routed adaptively
 * @param congestionControl if empty, devices keep what they have
 * @param sweepInterval how often a manager that stays up looks for changes
 */
public record SmSettings(
    int priority,
    RoutingEngine routing,
    OptionalInt lmc,
    OptionalLong subnetPrefix,
    Transactions.Limits limits,
    Duration sweepInterval,
    int groupsPerMlid,
    SmKeys keys,
    SubnetPolicy policy,
    TakeoverRules takeover,
    Optional<Drain> drain,
    int adaptiveLevels,
    Optional<CongestionControl> congestionControl) {
  /** As {@code adaptiveLevels}. */
  public static final int ALL_LEVELS = 0xFFFF;

  /** SMPs have no flow control, so a switch that is sent too many at once drops some. */
  public static final Transactions.Limits DEFAULT_LIMITS =
      new Transactions.Limits(8, TimeUnit.MILLISECONDS.toNanos(200), 3).allowingForSlowDevices();

  public static final SmSettings DEFAULT =
      new SmSettings(
          0,
          RoutingEngines.named("auto").orElseThrow(),
          OptionalInt.empty(),
          OptionalLong.empty(),
          DEFAULT_LIMITS,
          Duration.ofSeconds(10),
          1,
          SmKeys.DEFAULT,
          SubnetPolicy.NONE,
          TakeoverRules.DEFAULT,
          Optional.empty(),
          0,
          Optional.empty());

  public boolean isAdaptive() {
    return adaptiveLevels != 0;
  }

  public boolean controlsCongestion() {
    return congestionControl.filter(CongestionControl::isOn).isPresent();
  }

  /** If it is on already, its settings stay. */
  public SmSettings withCongestionControl(boolean isOn) {
    return isOn && controlsCongestion()
        ? this
        : new SmSettings(
            priority,
            routing,
            lmc,
            subnetPrefix,
            limits,
            sweepInterval,
            groupsPerMlid,
            keys,
            policy,
            takeover,
            drain,
            adaptiveLevels,
            Optional.of(isOn ? CongestionControl.DEFAULT : CongestionControl.OFF));
  }

  /** The SLs whose bits are set. */
  public static List<Integer> levelsIn(int mask) {
    return BitSet.valueOf(new long[] {mask}).stream().boxed().toList();
  }

  /** If it is turned on, the SLs are those that were stated, or else all. */
  public SmSettings withAdaptiveRouting(boolean isOn) {
    return isOn == isAdaptive() ? this : with(routing, policy, takeover, isOn ? ALL_LEVELS : 0);
  }

  public SmSettings withRouting(RoutingEngine engine) {
    return with(engine, policy, takeover.stating(TakeoverRules.Setting.ROUTING), adaptiveLevels);
  }

  public SmSettings withRouting(Optional<RoutingEngine> override) {
    return override.map(this::withRouting).orElse(this);
  }

  public SmSettings withPolicy(SubnetPolicy other) {
    return with(routing, other, takeover, adaptiveLevels);
  }

  /** For a real fabric: see {@link TakeoverRules#isCareful}. */
  public SmSettings careful() {
    return with(routing, policy, new TakeoverRules(true, takeover.stated()), adaptiveLevels);
  }

  private SmSettings with(
      RoutingEngine engine, SubnetPolicy newPolicy, TakeoverRules rules, int levels) {
    return new SmSettings(
        priority,
        engine,
        lmc,
        subnetPrefix,
        limits,
        sweepInterval,
        groupsPerMlid,
        keys,
        newPolicy,
        rules,
        drain,
        levels,
        congestionControl);
  }

  public SmSettings withDrain(Optional<Drain> other) {
    return new SmSettings(
        priority,
        routing,
        lmc,
        subnetPrefix,
        limits,
        sweepInterval,
        groupsPerMlid,
        keys,
        policy,
        takeover,
        other,
        adaptiveLevels,
        congestionControl);
  }

  /** What a new master's routing starts from. */
  public RouteHistory routeHistory() {
    return policy
        .routes()
        .map(given -> RouteHistory.following(given, routing))
        .orElseGet(() -> RouteHistory.empty(routing));
  }

  /** A client that presses the fabric as hard as this manager may, and has its keys. */
  public SmpClient smpClient(MadPort port, Clock clock) {
    return new SmpClient(new Transactions(port, clock, limits), keys.mKeys());
  }
}
