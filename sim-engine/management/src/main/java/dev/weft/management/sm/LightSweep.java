package dev.weft.management.sm;

import dev.weft.management.discovery.Recheck;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.event.Phrase;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.SmInfo;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.topology.Lids;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Finds out cheaply, and without a change to the fabric, whether a sweep is needed. */
final class LightSweep {
  private final SubnetManager manager;
  private final SmpClient smp;
  private final SweepResult last;
  private final Subnet subnet;
  private final Consumer<Optional<Phrase>> then;
  private final Queue<Consumer<Runnable>> stages = new ArrayDeque<>();
  private Optional<Phrase> reason = Optional.empty();
  private boolean isRechecking;
  private boolean isHurried;
  private boolean hasEnded;

  /** {@code then} gets the reason for a sweep, if there is one. */
  LightSweep(SubnetManager manager, SweepResult last, Consumer<Optional<Phrase>> then) {
    this.manager = manager;
    smp = manager.smp;
    this.last = last;
    subnet = last.subnet().orElseThrow();
    this.then = then;
  }

  /** A standby checks that it is still outranked. A waiting master checks for the other master. */
  void pollRival(PeerSm rival) {
    PeerSm self = new PeerSm(subnet.localPort(), manager.settings.priority(), manager.state());
    Phrase gone = Phrase.of("the manager on ", rival.port().node().id(), " is no longer in charge");
    each(
        List.of(rival.port()),
        port -> expect(port, Attribute.SM_INFO, info -> isStillRival(self, port, info), gone));
    advance();
  }

  /** Also tells a master of lower rank that it should hand over. */
  private boolean isStillRival(PeerSm self, SubnetPort port, Struct smInfo) {
    manager.silentManagers.noteAnswer(port);
    PeerSm now = PeerSm.of(port, smInfo);
    boolean isLesserMaster = now.isMaster() && !now.outranks(self);
    if (isLesserMaster && smInfo.getLong(SmInfo.SM_KEY) == manager.settings.keys().smKey()) {
      manager.smInfoAgent.claimPrecedence(subnet.localPort(), port);
    }
    return self.isMaster() ? isLesserMaster : now.precedes(self);
  }

  /** Looks for changed links, with most care at the switches that sent traps. */
  void checkLinks(Set<SubnetNode> trapped) {
    planLinks(trapped);
    advance();
  }

  /** Also looks for the work of other managers, and repeats some requests that failed. */
  void checkAll(Set<SubnetNode> trapped, List<Recheck> rechecks) {
    planLinks(trapped);
    each(subnet.switches(), node -> expectOurs(node.port(0)));
    each(last.peers(), this::expectUnchanged);
    each(
        rechecks,
        recheck -> {
          isRechecking = true;
          recheck.run(smp, () -> found(Phrase.of("a problem may have gone")));
        });
    advance();
  }

  /** Limits how long rechecks may delay a repair, since they are likely to time out again. */
  void hurry(long patienceNs) {
    if (!isHurried) {
      isHurried = true;
      dropRechecksAfter(patienceNs);
    }
  }

  private void dropRechecksAfter(long patienceNs) {
    manager.clock.schedule(
        patienceNs,
        () -> {
          if (hasEnded) {
            return;
          }
          if (isRechecking) {
            smp.transactions().cancel();
            advance();
          } else {
            dropRechecksAfter(patienceNs);
          }
        });
  }

  /** The nearest switches are asked first, so that no request is sent over a lost link. */
  private void planLinks(Set<SubnetNode> trapped) {
    each(List.of(subnet.localPort()), this::expectOurs);
    Map<Integer, List<SubnetNode>> byHops = new TreeMap<>();
    for (SubnetNode node : subnet.switches()) {
      byHops.computeIfAbsent(node.route().hops(), hops -> new ArrayList<>()).add(node);
    }
    byHops.values().forEach(level -> each(level, node -> askSwitch(node, trapped.contains(node))));
  }

  /** A PortStateChange that stays set is ignored. A switch that sent a trap has its ports read. */
  private void askSwitch(SubnetNode node, boolean hasTrapped) {
    Phrase change = Phrase.of("a link of ", node.id(), " has changed");
    boolean isStuck = node.switchInfo().has(SwitchInfo.PORT_STATE_CHANGE, 1);
    expect(
        node.port(0),
        Attribute.SWITCH_INFO,
        info -> isStuck || !info.has(SwitchInfo.PORT_STATE_CHANGE, 1),
        change);
    if (hasTrapped) {
      for (SubnetPort port : node.physicalPorts()) {
        expect(port, Attribute.PORT_INFO, info -> PortState.of(info) == port.state(), change);
      }
    }
  }

  private void expectUnchanged(PeerSm peer) {
    Phrase change = Phrase.of("the manager on ", peer.port().node().id(), " has changed");
    expect(
        peer.port(), Attribute.SM_INFO, info -> PeerSm.of(peer.port(), info).equals(peer), change);
  }

  private void expectOurs(SubnetPort port) {
    expect(
        port,
        Attribute.PORT_INFO,
        info -> {
          boolean isOurs = info.get(PortInfo.SM_LID) == port.smLid();
          if (!isOurs && info.get(PortInfo.SM_LID) != Lids.NONE) {
            manager.forgetSubnet();
          }
          return isOurs && port.stateIn(info) == port.state();
        },
        Phrase.of(port.id(), " has changed"));
  }

  private void expect(
      SubnetPort port, Attribute attribute, Predicate<Struct> isAsBefore, Phrase otherwise) {
    Consumer<Phrase> doubt =
        why -> {
          manager.masterState().suspect(port.endPort());
          found(why);
        };
    smp.get(
        attribute == Attribute.SM_INFO ? withOwnKey(port.route()) : port.route(),
        attribute,
        attribute == Attribute.PORT_INFO ? port.modifier() : 0,
        info -> {
          // After a cable has moved, the route may lead to another manager, or back to this one.
          boolean isImpostor =
              attribute == Attribute.SM_INFO && info.getLong(SmInfo.GUID) != port.guid();
          if (isImpostor || !isAsBefore.test(info)) {
            doubt.accept(otherwise);
          }
        },
        failure -> doubt.accept(Phrase.of(port.node().id(), ": " + failure)));
  }

  /** Uses only our own M_Keys. Another would renew a lease, and keep the port's manager out. */
  private DirectedRoute withOwnKey(DirectedRoute route) {
    return manager.settings.keys().mKeys().contains(route.key()) ? route : route.withKey(0);
  }

  private <T> void each(List<T> items, Consumer<T> job) {
    Consumer<T> unlessFound =
        item -> {
          if (reason.isEmpty()) {
            job.accept(item);
          }
        };
    stages.add(next -> smp.forEach(items, unlessFound, next));
  }

  private void found(Phrase why) {
    reason = reason.or(() -> Optional.of(why));
  }

  private void advance() {
    if (reason.isPresent() || stages.isEmpty()) {
      hasEnded = true;
      then.accept(reason);
    } else {
      stages.remove().accept(this::advance);
    }
  }
}
