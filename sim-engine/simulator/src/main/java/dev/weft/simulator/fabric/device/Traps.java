package dev.weft.simulator.fabric.device;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.Notice;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.simulator.fabric.model.Parameter;
import dev.weft.simulator.kernel.Picos;
import dev.weft.topology.Lids;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The traps that an end port has to send to its subnet manager. They leave one at a time, no faster
 * than SubnetTimeOut allows. Each is repeated until it is repressed.
 */
public final class Traps {
  private static final long TIMEOUT_UNIT_PS = 4_096 * Picos.NANOSECOND;

  private final Port port;

  /** A later trap with the same number takes the place of one that is waiting. */
  private final Map<Integer, Mad> owed = new LinkedHashMap<>();

  private long lastId;
  private boolean isPausing;

  Traps(Port endPort) {
    port = endPort;
  }

  /** Sends a trap, unless no manager has yet told the port where to. */
  public void raise(Notice.Trap trap, Consumer<Struct> details) {
    if (!Lids.isUnicast(port.info().get(PortInfo.SM_LID))) {
      return;
    }
    Mad mad = Smp.request(new Mad(), Mad.TRAP, Attribute.NOTICE, 0, Lids.NONE);
    int lid = port.info().get(PortInfo.LID);
    trap.write(mad.smpData(), NodeInfo.nodeType(port.device().node().kind()), lid);
    details.accept(mad.smpData());
    owed.put(trap.number(), mad.set(Mad.TRANSACTION_ID, ++lastId));
    if (!isPausing) {
      pause(0);
    }
  }

  void clear() {
    owed.clear();
  }

  void repress(Mad repress) {
    long id = repress.getLong(Mad.TRANSACTION_ID);
    owed.values().removeIf(trap -> trap.getLong(Mad.TRANSACTION_ID) == id);
  }

  private void pause(long delayPs) {
    isPausing = true;
    port.link().after(delayPs, this::sendNext);
  }

  private void sendNext() {
    isPausing = false;
    if (owed.isEmpty()) {
      return;
    }
    int number = owed.keySet().iterator().next();
    Mad trap = requireNonNull(owed.remove(number));
    owed.put(number, trap);
    if (!port.device().isSilent()) {
      port.device().send(port, trap.remoteLid(port.info().get(PortInfo.SM_LID)));
    }
    long timeoutPs = TIMEOUT_UNIT_PS << port.info().get(PortInfo.SUBNET_TIMEOUT);
    pause(Math.max(timeoutPs, port.device().parameters().picos(Parameter.TRAP_INTERVAL)));
  }
}
