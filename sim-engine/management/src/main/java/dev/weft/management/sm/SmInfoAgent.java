package dev.weft.management.sm;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.Notice;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.SmControl;
import dev.weft.management.mad.smp.SmInfo;
import dev.weft.management.mad.smp.SmState;
import dev.weft.management.mad.smp.Smp;
import java.util.Optional;

/** Deals with the SMPs that come for a manager, and speaks for it to other managers. */
final class SmInfoAgent {
  private final MadPort port;
  private final SubnetManager manager;
  private final SmKeys keys;
  private final TrapHandler traps;

  SmInfoAgent(MadPort port, SubnetManager manager) {
    this.port = port;
    this.manager = manager;
    keys = manager.settings.keys();
    traps = new TrapHandler(manager);
  }

  void listen() {
    port.hostSm(this::receive);
  }

  Struct smInfo() {
    return new Struct(Smp.DATA_BYTES)
        .set(SmInfo.GUID, port.guid())
        .set(SmInfo.SM_KEY, keys.smKey())
        .set(SmInfo.ACTIVITY, manager.smp.sent() & SmInfo.ACTIVITY.max())
        .set(SmInfo.PRIORITY, manager.settings.priority())
        .set(SmInfo.STATE, manager.state().code());
  }

  /** Trap 144 makes a master of lower rank look at us again, and so hand over. */
  void claimPrecedence(SubnetPort own, SubnetPort master) {
    Mad trap = Smp.request(new Mad(), Mad.TRAP, Attribute.NOTICE, 0, master.lid());
    Notice.Trap.LOCAL_CHANGE
        .write(trap.smpData(), NodeInfo.nodeType(own.node().kind()), own.lid())
        .set(Notice.CHANGED_LID, own.lid())
        .set(Notice.NEW_CAPABILITIES, own.info().getLong(PortInfo.CAPABILITIES));
    port.send(trap, 0);
  }

  private void receive(Mad request) {
    int method = request.get(Mad.METHOD);
    if (method == Mad.TRAP) {
      // A device repeats its trap until it comes back as a TrapRepress.
      port.send(request.set(Mad.METHOD, Mad.TRAP_REPRESS).set(Smp.M_KEY, keys.mKey()), 0);
      manager.scheduler().ifPresent(scheduler -> traps.receive(request.smpData(), scheduler));
    } else if (request.get(Mad.ATTRIBUTE) != Attribute.SM_INFO.id()) {
      port.send(Smp.respond(request, MadStatus.UNSUPPORTED_ATTRIBUTE), 0);
    } else {
      int status = method == Mad.GET || obey(request) ? MadStatus.OK : MadStatus.INVALID_VALUE;
      request.smpData().copyFrom(isTrusted(request) ? smInfo() : smInfo().set(SmInfo.SM_KEY, 0));
      port.send(Smp.respond(request, status), 0);
    }
  }

  private boolean obey(Mad request) {
    Struct sender = request.smpData();
    Optional<SmControl> control = SmControl.of(request.get(Mad.MODIFIER));
    SmState outcome =
        control.flatMap(known -> known.outcome(SmState.of(sender), manager.state())).orElse(null);
    SweepScheduler scheduler = manager.scheduler().orElse(null);
    // sminfo has no way to give an SM_Key, and sends 0.
    long senderKey = sender.getLong(SmInfo.SM_KEY);
    boolean isStranger = senderKey != 0 && senderKey != keys.smKey();
    if (scheduler == null || outcome == null || !isTrusted(request) || isStranger) {
      return false;
    }
    if (!control.equals(Optional.of(SmControl.ACKNOWLEDGE))) {
      manager.become(outcome);
      manager.forgetSubnet();
      scheduler.sweepSoon(
          outcome == SmState.MASTER ? "the subnet was handed over" : "the master asked for one");
    }
    return true;
  }

  /** Only a sender that knows our M_Key, if we have one, is shown our SM_Key or obeyed. */
  private boolean isTrusted(Mad request) {
    return keys.mKey() == 0 || request.getLong(Smp.M_KEY) == keys.mKey();
  }
}
