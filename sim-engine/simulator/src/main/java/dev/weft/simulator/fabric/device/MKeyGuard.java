package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.BadMKey;
import dev.weft.management.mad.smp.Notice;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.simulator.kernel.Picos;

/** Checks SMPs against an end port's M_Key, and keeps the key's lease. */
final class MKeyGuard {
  private static final int GETS_ARE_CHECKED = 2;

  private final Port port;

  /** Timers cannot be cancelled, so only the one with this number counts. */
  private long lease;

  private boolean isLeaseRunning;

  MKeyGuard(Port endPort) {
    port = endPort;
  }

  /** Whether a request to a port that has a key may go on. One that may not is never answered. */
  boolean admits(Mad smp) {
    Struct info = port.info();
    int method = smp.get(Mad.METHOD);
    if (smp.getLong(Smp.M_KEY) == info.getLong(PortInfo.M_KEY)) {
      stopLease();
      return true;
    }
    if (method == Mad.TRAP
        || (method == Mad.GET && info.get(PortInfo.M_KEY_PROTECTION) < GETS_ARE_CHECKED)) {
      return true;
    }
    port.countViolation(PortInfo.M_KEY_VIOLATIONS);
    port.traps().raise(Notice.Trap.BAD_M_KEY, notice -> BadMKey.describe(smp, notice));
    startLease(info.get(PortInfo.M_KEY_LEASE));
    return false;
  }

  void stopLease() {
    isLeaseRunning = false;
    lease++;
  }

  /** When the lease runs out the key stays, but anyone can read it. */
  private void startLease(int seconds) {
    if (seconds == 0 || isLeaseRunning) {
      return;
    }
    isLeaseRunning = true;
    long number = lease;
    port.device().after(seconds * Picos.SECOND, () -> endLease(number));
  }

  private void endLease(long number) {
    if (number == lease) {
      stopLease();
      port.info().set(PortInfo.M_KEY_PROTECTION, 0);
    }
  }
}
