package dev.weft.simulator.host.core;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.management.mad.sa.Mgids;
import dev.weft.simulator.host.cm.SaClient;
import dev.weft.simulator.host.mad.HostProcess;
import java.util.concurrent.TimeUnit;

/** A host's membership of the broadcast group, which it renews whenever its manager asks. */
final class BroadcastMember {
  private static final long FIRST_PAUSE_NS = TimeUnit.SECONDS.toNanos(1);
  private static final long LONGEST_PAUSE_NS = TimeUnit.SECONDS.toNanos(16);
  private static final Gid BROADCAST = Mgids.broadcast(Mgids.LINK_LOCAL, PartitionKeys.DEFAULT);

  private final HostProcess process;
  private final SaClient sa;
  private boolean isJoining;

  BroadcastMember(HostProcess process, SaClient sa) {
    this.process = process;
    this.sa = sa;
    process.port().onReregister(this::join);
  }

  void join() {
    if (!isJoining) {
      isJoining = true;
      ask(FIRST_PAUSE_NS);
    }
  }

  private void ask(long pauseNs) {
    sa.join(
        BROADCAST,
        JoinState.FULL,
        membership -> isJoining = false,
        why -> process.schedule(pauseNs, () -> ask(Math.min(2 * pauseNs, LONGEST_PAUSE_NS))));
  }
}
