package dev.weft.management.sm;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.BadKey;
import dev.weft.management.mad.smp.Notice;
import dev.weft.management.mad.smp.SmState;
import dev.weft.topology.Guids;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Takes in the traps that come to a manager. */
final class TrapHandler {
  /** A port repeats a trap for as long as its cause lasts, such as a wrong key or a bad cable. */
  private static final long QUIET_NS = TimeUnit.MINUTES.toNanos(1);

  private final SubnetManager manager;

  private final Map<String, Long> notedAtNs = new HashMap<>();

  TrapHandler(SubnetManager manager) {
    this.manager = manager;
  }

  void receive(Struct notice, SweepScheduler watch) {
    manager.administrator().report(notice);
    int lid = notice.get(Notice.ISSUER_LID);
    Optional<SubnetPort> issuer = portWith(lid);
    String from =
        " from " + issuer.map(port -> port.node().label() + ", ").orElse("") + "LID " + lid;
    Notice.Trap trap = Notice.Trap.in(notice).orElse(null);
    if (trap == null) {
      // A vendor's trap has its device id in the place of the number.
      boolean isGeneric = notice.has(Notice.IS_GENERIC, 1);
      noteSeldom((isGeneric ? "trap " + notice.get(Notice.TRAP_NUMBER) : "a vendor's trap") + from);
      return;
    }
    String text = "trap " + trap.number() + from + ": " + trap.meaning();
    switch (trap) {
      case LINK_STATE_CHANGED -> {
        manager.note(text);
        watch.onLinkChange(lid);
      }
      case LOCAL_CHANGE -> {
        if (manager.state() == SmState.MASTER) {
          manager.note(text);
          issuer.ifPresent(manager.tenure()::suspect);
          watch.sweepSoon("a port has changed");
        }
      }
      case LINK_INTEGRITY, BUFFER_OVERRUN, FLOW_CONTROL_TIMEOUT ->
          noteSeldom(text + ", at port " + notice.get(Notice.FAULTY_PORT));
      case SYSTEM_IMAGE_CHANGED ->
          noteSeldom(text + " to " + Guids.format(notice.getLong(Notice.NEW_SYSTEM_IMAGE)));
      case BAD_P_KEY, BAD_Q_KEY -> noteSeldom(text + describe(BadKey.atEndPort(notice)));
      case BAD_P_KEY_AT_SWITCH ->
          noteSeldom(
              text
                  + describe(BadKey.atSwitch(notice))
                  + ", at port "
                  + notice.get(BadKey.SWITCH_PORT));
      default -> noteSeldom(text);
    }
  }

  private String describe(BadKey packet) {
    return ", 0x%04x, from %s to %s on SL %d"
        .formatted(
            packet.key(),
            end(packet.sourceLid(), packet.sourceQp()),
            end(packet.destinationLid(), packet.destinationQp()),
            packet.serviceLevel());
  }

  private String end(int lid, int queuePair) {
    return portWith(lid).map(port -> port.node().label() + " ").orElse("")
        + "(LID "
        + lid
        + ", QP "
        + queuePair
        + ")";
  }

  private Optional<SubnetPort> portWith(int lid) {
    return manager.tenure().subnet().stream()
        .flatMap(subnet -> subnet.endPorts().stream())
        .filter(port -> port.lid() >> port.lmc() == lid >> port.lmc())
        .findFirst();
  }

  private void noteSeldom(String text) {
    long nowNs = manager.clock().nowNs();
    notedAtNs.values().removeIf(thenNs -> nowNs - thenNs >= QUIET_NS);
    if (notedAtNs.putIfAbsent(text, nowNs) == null) {
      manager.note(text);
    }
  }
}
