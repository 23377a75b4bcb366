package dev.weft.session.scenario.ip;

import dev.weft.session.scenario.Activity;
import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.session.scenario.StepEvent;
import dev.weft.session.scenario.StepKind;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.ipoib.InterfaceSettings;
import dev.weft.simulator.host.ipoib.IpInterface;
import dev.weft.simulator.host.ipoib.PacketSeries;
import dev.weft.simulator.host.ipoib.wire.IpAddress;
import dev.weft.topology.PortRef;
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

  public static final List<Key<Step>> ALL =
      List.of(
          Step.key(
              "join_broadcast",
              IpSteps::joinBroadcast,
              "makes hosts join the broadcast group of the default partition, and stay in it"),
          StartPing.KEY,
          Step.key(
              Keys.of("join_multicast", HOSTS, IpValues.GROUP, SEND_ONLY),
              values -> plan -> join(values, plan),
              "makes IPoIB interfaces join a group"),
          Step.key(
              Keys.of("leave_multicast", HOSTS, IpValues.GROUP),
              values -> plan -> leave(values, plan, plan::now),
              "makes them leave it"),
          Step.key(
              IpValues.SERIES.extend("multicast", IpValues.GROUP),
              values ->
                  Step.named(
                      values.get(IpValues.GROUP).map(IpAddress::toString),
                      plan -> send(values, plan)),
              "sends UDP datagrams to a group"),
          Step.key(
              "restart_ipoib",
              IpSteps::restart,
              "gives IPoIB interfaces new queue pairs and empty tables"));
  public static final List<CheckKind> CHECKS = List.of(PingCheck.KIND, InterfaceCheck.KIND);

  private IpSteps() {}

  private static void joinBroadcast(Located<String> hosts, ScenarioPlan plan) {
    List<PortRef> ports = plan.names().endPorts(hosts);
    plan.now(
        StepKind.JOIN_BROADCAST.of(hosts.value()),
        testbed -> ports.forEach(port -> testbed.hostPort(port).joinBroadcast()));
  }

  private static void join(Values values, ScenarioPlan plan) {
    Located<String> hosts = values.require(HOSTS);
    IpAddress group = values.require(IpValues.GROUP);
    boolean isSendOnly = values.get(SEND_ONLY).orElse(false);
    plan.now(
        StepKind.JOIN_MULTICAST.of(hosts.value(), group, isSendOnly ? " to send only" : ""),
        IpValues.onEach(IpValues.firstOfEach(hosts, plan), each -> each.join(group, isSendOnly)));
    leave(values, plan, plan::undo);
  }

  private static void leave(
      Values values, ScenarioPlan plan, BiConsumer<StepEvent, Consumer<Testbed>> when) {
    Located<String> hosts = values.require(HOSTS);
    IpAddress group = values.require(IpValues.GROUP);
    when.accept(
        StepKind.LEAVE_MULTICAST.of(hosts.value(), group),
        IpValues.onEach(IpValues.firstOfEach(hosts, plan), each -> each.leave(group)));
  }

  private static void send(Values values, ScenarioPlan plan) {
    Located<String> from = values.require(IpValues.FROM);
    IpAddress group = values.require(IpValues.GROUP);
    List<InterfaceSettings> senders = IpValues.firstOfEach(from, plan);
    PacketSeries series = IpValues.series(values, senders.size(), plan);
    plan.start(
        new Activity(MULTICAST, group.toString(), values.location()),
        StepKind.MULTICAST.of(from.value(), group),
        (testbed, onFailure) -> testbed.ipoib().multicast(senders, group, series, onFailure));
  }

  private static void restart(Located<String> hosts, ScenarioPlan plan) {
    plan.now(
        StepKind.RESTART_IPOIB.of(hosts.value()),
        IpValues.onEach(
            IpValues.named(hosts, plan).stream().flatMap(List::stream).toList(),
            IpInterface::restart));
  }
}
