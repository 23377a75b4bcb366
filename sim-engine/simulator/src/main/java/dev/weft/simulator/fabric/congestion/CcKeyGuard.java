package dev.weft.simulator.fabric.congestion;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cc.Cc;
import dev.weft.management.mad.cc.CongestionKeyInfo;
import dev.weft.simulator.kernel.Picos;

/** Checks MADs against an end port's CC_Key, and keeps the key's lease. */
final class CcKeyGuard {
  private static final long NEVER = Long.MAX_VALUE;

  private long key;
  private boolean isProtected;
  private int leaseSeconds;
  private long violations;
  private long leaseEndPs = NEVER;

  boolean admits(Mad request, long nowPs) {
    // When the lease runs out the key stays, but anyone can read it.
    if (nowPs >= leaseEndPs) {
      isProtected = false;
      leaseEndPs = NEVER;
    }
    if (key == 0 || request.getLong(Cc.KEY) == key) {
      leaseEndPs = NEVER;
      return true;
    }
    if (request.get(Mad.METHOD) == Mad.GET && !isProtected) {
      return true;
    }
    violations = Math.min(violations + 1, CongestionKeyInfo.VIOLATIONS.max());
    if (leaseSeconds > 0) {
      leaseEndPs = Math.min(leaseEndPs, nowPs + leaseSeconds * Picos.SECOND);
    }
    return false;
  }

  /** The count of violations can only be cleared. */
  void set(Struct info) {
    key = info.getLong(CongestionKeyInfo.KEY);
    isProtected = info.has(CongestionKeyInfo.IS_PROTECTED, 1);
    leaseSeconds = info.get(CongestionKeyInfo.LEASE);
    violations = info.get(CongestionKeyInfo.VIOLATIONS) == 0 ? 0 : violations;
  }

  void get(Struct info) {
    info.set(CongestionKeyInfo.KEY, key)
        .set(CongestionKeyInfo.IS_PROTECTED, isProtected ? 1 : 0)
        .set(CongestionKeyInfo.LEASE, leaseSeconds)
        .set(CongestionKeyInfo.VIOLATIONS, violations);
  }
}
