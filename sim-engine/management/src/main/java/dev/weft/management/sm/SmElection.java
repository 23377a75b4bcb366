package dev.weft.management.sm;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.SmInfo;
import dev.weft.management.mad.smp.SmState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The subnet's other managers, and what they mean for this one. */
record SmElection(PeerSm self, List<PeerSm> peers, List<PeerSm> silent) {
  /** The stage: asks every port that shows a manager for its SMInfo. */
  static void hold(SweepContext sweep, SubnetManager manager, Consumer<SmElection> then) {
    SubnetPort local = sweep.subnet().localPort();
    // Unless we show ourselves, a manager on the local port is another program.
    List<SubnetPort> others =
        sweep.subnet().endPorts().stream()
            .filter(port -> port.hostsSm() && !(manager.isAdvertised() && port.equals(local)))
            .toList();
    List<PeerSm> peers = new ArrayList<>();
    List<SubnetPort> silent = new ArrayList<>();
    manager
        .scheduler()
        .flatMap(SweepScheduler::lastRival)
        .map(PeerSm::port)
        .filter(port -> isBehindSilence(port, sweep.subnet()))
        .ifPresent(silent::add);
    Runnable decide =
        () -> {
          PeerSm self = new PeerSm(local, sweep.settings().priority(), manager.state());
          List<PeerSm> awaited = manager.silentManagers.stillAwaited(silent, manager.clock.nowNs());
          then.accept(new SmElection(self, List.copyOf(peers), awaited));
        };
    sweep.forEach(
        "Asking other managers", others, port -> ask(sweep, port, peers, silent, true), decide);
  }

  /** Whether a port of an earlier sweep is missing, although the link towards it is still up. */
  private static boolean isBehindSilence(SubnetPort earlier, Subnet subnet) {
    if (subnet.endPorts().stream().anyMatch(port -> port.guid() == earlier.guid())) {
      return false;
    }
    for (SubnetPort exit : earlier.exits()) {
      SubnetPort before = exit.peer();
      SubnetNode node = before == null ? null : subnet.nodesByGuid().get(before.node().guid());
      SubnetPort now = before == null || node == null ? null : node.port(before.number());
      if (now != null && now.isActive() && now.peer() == null) {
        return true;
      }
    }
    return false;
  }

  /** The manager to leave the subnet to without a write. A master yields only to another master. */
  Optional<PeerSm> rival() {
    return peers.stream()
        .filter(peer -> self.isMaster() ? peer.isMaster() : peer.precedes(self))
        .max(Comparator.comparing(PeerSm::isMaster).thenComparing(PeerSm.BY_RANK))
        .or(() -> silent.stream().filter(peer -> !self.isMaster()).findFirst());
  }

  /** The manager that a master must hand the subnet over to. */
  Optional<PeerSm> successor() {
    Optional<PeerSm> best =
        rival()
            .or(
                () ->
                    peers.stream()
                        .filter(peer -> peer.state() == SmState.STANDBY)
                        .max(PeerSm.BY_RANK));
    return best.filter(peer -> self.isMaster() && peer.outranks(self));
  }

  /** A busy master can miss one Get, so it is asked twice. */
  private static void ask(
      SweepContext sweep,
      SubnetPort port,
      List<PeerSm> peers,
      List<SubnetPort> silent,
      boolean mayRepeat) {
    Consumer<Struct> onInfo =
        info -> {
          PeerSm peer = PeerSm.of(port, info);
          boolean isStranger = info.getLong(SmInfo.SM_KEY) != sweep.settings().keys().smKey();
          if (isStranger) {
            sweep.report(
                port,
                "its subnet manager has another SM_Key, so neither can hand over to the other");
          }
          if (!isStranger || peer.isMaster()) {
            peers.add(peer);
          }
        };
    Consumer<SmpClient.Failure> onFailure =
        failure -> {
          if (failure.isSilence() && mayRepeat) {
            ask(sweep, port, peers, silent, false);
          } else {
            silent.add(port);
            sweep.reportFailure(
                port, "it claims a subnet manager, but " + failure, failure.request());
          }
        };
    sweep.smp().get(port.route(), Attribute.SM_INFO, 0, onInfo, onFailure);
  }
}
