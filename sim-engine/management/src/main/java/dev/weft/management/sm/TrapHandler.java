package dev.weft.management.sm;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.event.NodeNaming;
import dev.weft.management.event.Phrase;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.BadKey;
import dev.weft.management.mad.smp.Notice;
import dev.weft.management.mad.smp.SmState;
import dev.weft.topology.Guids;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;

/** Takes in the traps that come to a manager. */
final class TrapHandler {
  /** A port repeats a trap for as long as its cause lasts, such as a wrong key or a bad cable. */
  private static final long QUIET_NS = TimeUnit.MINUTES.toNanos(1);

  private final SubnetManager manager;
  private final Map<String, Long> emittedAtNs = new HashMap<>();

  TrapHandler(SubnetManager manager) {
    this.manager = manager;
  }

  void receive(Struct notice, SweepScheduler scheduler) {
    manager.administrator.report(notice);
    int lid = notice.get(Notice.ISSUER_LID);
    Optional<SubnetPort> issuer = portWith(lid);
    Notice.Trap trap = Notice.Trap.in(notice).orElse(null);
    // A vendor's trap has its device id in the place of the number.
    SmEvent event =
        new SmEvent.TrapReceived(
            notice.has(Notice.IS_GENERIC, 1)
                ? OptionalInt.of(notice.get(Notice.TRAP_NUMBER))
                : OptionalInt.empty(),
            lid,
            issuer.map(port -> port.node().id()),
            trap == null ? Phrase.EMPTY : Phrase.of(": " + trap.meaning(), details(trap, notice)));
    if (trap == Notice.Trap.LINK_STATE_CHANGED) {
      manager.observer.emit(event);
      scheduler.onLinkChange(lid);
    } else if (trap != Notice.Trap.LOCAL_CHANGE) {
      emitUnlessRepeated(event);
    } else if (manager.state() == SmState.MASTER) {
      manager.observer.emit(event);
      issuer.ifPresent(manager.masterState()::suspect);
      scheduler.sweepSoon("a port has changed");
    }
  }

  private Object details(Notice.Trap trap, Struct notice) {
    return switch (trap) {
      case LINK_INTEGRITY, BUFFER_OVERRUN, FLOW_CONTROL_TIMEOUT ->
          ", at port " + notice.get(Notice.FAULTY_PORT);
      case SYSTEM_IMAGE_CHANGED -> " to " + Guids.format(notice.getLong(Notice.NEW_SYSTEM_IMAGE));
      case BAD_P_KEY, BAD_Q_KEY -> describe(BadKey.atEndPort(notice));
      case BAD_P_KEY_AT_SWITCH ->
          Phrase.of(
              describe(BadKey.atSwitch(notice)), ", at port " + notice.get(BadKey.SWITCH_PORT));
      default -> "";
    };
  }

  private Phrase describe(BadKey packet) {
    return Phrase.of(
        ", 0x%04x, from ".formatted(packet.key()),
        end(packet.sourceLid(), packet.sourceQp()),
        " to ",
        end(packet.destinationLid(), packet.destinationQp()),
        " on SL " + packet.serviceLevel());
  }

  private Phrase end(int lid, int queuePair) {
    String address = "(LID " + lid + ", QP " + queuePair + ")";
    return portWith(lid)
        .map(port -> Phrase.of(port.node().id(), " ", address))
        .orElse(Phrase.of(address));
  }

  private Optional<SubnetPort> portWith(int lid) {
    return manager.masterState().subnet().flatMap(subnet -> subnet.portWithLid(lid));
  }

  private void emitUnlessRepeated(SmEvent event) {
    long nowNs = manager.clock.nowNs();
    emittedAtNs.values().removeIf(thenNs -> nowNs - thenNs >= QUIET_NS);
    if (emittedAtNs.putIfAbsent(event.describe(NodeNaming.AS_DESCRIBED), nowNs) == null) {
      manager.observer.emit(event);
    }
  }
}
