package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.Notice;
import dev.weft.management.mad.smp.PortInfo;

/** Changes an end port's capability mask, and tells the subnet manager. */
public final class CapabilityMask {
  private CapabilityMask() {}

  public static void show(Port endPort, Capability capability, boolean isOn) {
    if (isOn) {
      capability.addTo(endPort.info());
    } else {
      capability.removeFrom(endPort.info());
    }
    show(endPort, endPort.info().getLong(PortInfo.CAPABILITIES));
  }

  public static void show(Port endPort, long mask) {
    int lid = endPort.info().set(PortInfo.CAPABILITIES, mask).get(PortInfo.LID);
    endPort.noteChange();
    endPort
        .traps()
        .raise(
            Notice.Trap.LOCAL_CHANGE,
            notice -> notice.set(Notice.CHANGED_LID, lid).set(Notice.NEW_CAPABILITIES, mask));
  }
}
