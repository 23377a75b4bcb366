package dev.weft.session.scenario.ip;

import dev.weft.session.scenario.Activity;
import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.ipoib.InterfaceSettings;
import dev.weft.simulator.host.ipoib.IpInterface;
import dev.weft.simulator.host.ipoib.PacketSeries;
import dev.weft.simulator.host.ipoib.wire.IpAddress;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The steps and expectations of IPoIB. The small steps are written here. */
public final class IpSteps {
  /** The kind of activity that a multicast step is. Its name is its group. */
  static final String MULTICAST = "multicast";

  private static final Key<Located<String>> HOSTS =
      new Key<>("hosts", PortSelector.TYPE, "the interfaces, by host or by address");
  private static final Key<Boolean> SEND_ONLY =
      new Key<>("send_only", ValueType.bool(), "whether they join without receiving");

  private static final Key<Step> JOIN =
      step(
          Keys.of("join_multicast", HOSTS, IpValues.GROUP, SEND_ONLY),
          IpSteps::join,
          "makes IPoIB interfaces join a group");
  private static final Key<Step> LEAVE =
      step(
          Keys.of("leave_multicast", HOSTS, IpValues.GROUP),
          (values, plan) -> leave(values, plan, plan::now),
          "makes them leave it");
  private static final Key<Step> SEND =
      step(
          IpValues.SERIES.extend("multicast", IpValues.GROUP),
          IpSteps::send,
          "sends UDP datagrams to a group");
  private static final Key<Step> RESTART =
      new Key<>(
          "restart_ipoib",
          PortSelector.TYPE.map(hosts -> plan -> restart(hosts, plan)),
          "gives IPoIB interfaces new queue pairs and empty tables");

  public static final List<Key<Step>> ALL =
      List.of(JoinBroadcast.KEY, StartPing.KEY, JOIN, LEAVE, SEND, RESTART);
  public static final List<CheckKind> CHECKS = List.of(PingCheck.KIND, InterfaceCheck.KIND);

  private IpSteps() {}

  private static Key<Step> step(Keys keys, BiConsumer<Values, ScenarioPlan> planner, String help) {
    return new Key<>(
        keys.what(),
        ValueType.mapping(keys).map(values -> plan -> planner.accept(values, plan)),
        help);
  }

  private static void join(Values values, ScenarioPlan plan) {
    Located<String> hosts = values.require(HOSTS);
    IpAddress group = values.require(IpValues.GROUP);
    boolean isSendOnly = values.get(SEND_ONLY).orElse(false);
    plan.now(
        hosts.value() + " joins " + group + (isSendOnly ? " to send only" : ""),
        IpValues.onEach(IpValues.firstOfEach(hosts, plan), each -> each.join(group, isSendOnly)));
    leave(values, plan, plan::undo);
  }

  private static void leave(
      Values values, ScenarioPlan plan, BiConsumer<String, Consumer<Testbed>> when) {
    Located<String> hosts = values.require(HOSTS);
    IpAddress group = values.require(IpValues.GROUP);
    when.accept(
        hosts.value() + " leaves " + group,
        IpValues.onEach(IpValues.firstOfEach(hosts, plan), each -> each.leave(group)));
  }

  private static void send(Values values, ScenarioPlan plan) {
    Located<String> from = values.require(IpValues.FROM);
    IpAddress group = values.require(IpValues.GROUP);
    List<InterfaceSettings> senders = IpValues.firstOfEach(from, plan);
    PacketSeries series = IpValues.series(values, senders.size(), plan);
    plan.start(
        new Activity(MULTICAST, group.toString(), values.location()),
        from.value() + " sends to " + group,
        (testbed, onFailure) -> testbed.ipoib().multicast(senders, group, series, onFailure));
  }

  private static void restart(Located<String> hosts, ScenarioPlan plan) {
    plan.now(
        "IPoIB restarts on " + hosts.value(),
        IpValues.onEach(
            IpValues.named(hosts, plan).stream().flatMap(List::stream).toList(),
            IpInterface::restart));
  }
}
