package dev.weft.passthrough.guest;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.passthrough.Errno;
import dev.weft.simulator.host.core.LentPort;
import dev.weft.simulator.verbs.Adapter;
import dev.weft.topology.Lids;
import dev.weft.topology.PortRef;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One port of a guest's: its MADs, and the news of its state. */
final class GuestPort implements LentPort.Owner {
  private static final int IS_SM = 2;

  /** How long the port's own agent may take. It stays silent if an M_Key is wrong. */
  private static final long AGENT_TIMEOUT_NS = TimeUnit.MILLISECONDS.toNanos(50);

  private final GuestAdapter adapter;
  private final PortRef place;
  private final LentPort lent;
  private final @Nullable ManagementQp[] managementQps = new ManagementQp[2];
  private PortView shown;

  /** The SMP to this port itself for whose outcome the driver waits. */
  private @Nullable Mad localSmp;

  GuestPort(GuestAdapter adapter, PortRef place) {
    this.adapter = adapter;
    this.place = place;
    lent = adapter.fabric.lend(place, this);
    shown = PortView.of(place, adapter.fabric);
  }

  Adapter adapter() {
    return lent.adapter();
  }

  int lid() {
    return lent.port().info().get(PortInfo.LID);
  }

  /** The bits of a LID that choose among this port's paths. */
  int pathBits(int lid) {
    return lid & ((1 << lent.port().info().get(PortInfo.LMC)) - 1);
  }

  int partitionKey(int index) {
    return lent.port().partitions().get(index);
  }

  int mtuBytes() {
    return PortInfo.mtuOf(lent.port().info().get(PortInfo.NEIGHBOR_MTU)).orElseThrow().bytes();
  }

  void setManagementQp(int number, @Nullable ManagementQp queuePair) {
    managementQps[number] = queuePair;
  }

  /**
   * Linux takes the first step of a directed route itself, as the simulated adapter is about to.
   */
  void send(Mad mad) {
    boolean isReturning = Smp.isReturning(mad);
    if (Smp.isDirected(mad)
        && mad.get(isReturning ? Smp.DR_DLID : Smp.DR_SLID) == Lids.PERMISSIVE) {
      Smp.setHopPointer(mad, Smp.hopPointer(mad) + (isReturning ? 1 : -1));
    }
    lent.send(mad);
  }

  /** Replies once the port's own agents have answered the MAD, passed it on or kept silent. */
  void askAgent(Mad request) {
    if (!Smp.isSmp(request)) {
      lent.port().device().askPerformanceAgent(lent.port(), request);
      adapter.driver.replyWith(request);
      return;
    }
    localSmp = request;
    send(request.remoteLid(Lids.PERMISSIVE));
    lent.clock()
        .schedule(
            AGENT_TIMEOUT_NS,
            () -> {
              if (request.equals(localSmp)) {
                localSmp = null;
                adapter.driver.reply(
                    GuestProtocol.MAD_RESULT_SUCCESS | GuestProtocol.MAD_RESULT_CONSUMED);
              }
            });
  }

  /** Returns 0 or a negative errno. */
  int changeCapabilities(int set, int clear) {
    if ((set & IS_SM) != 0 && !lent.tryAdvertiseSm()) {
      return -Errno.EBUSY;
    }
    if ((clear & IS_SM) != 0) {
      lent.withdrawSm();
    }
    lent.showServices(set, clear);
    followPort();
    return 0;
  }

  @Override
  public boolean take(Mad mad) {
    if (localSmp != null
        && Smp.isSmp(mad)
        && mad.getLong(Mad.TRANSACTION_ID) == localSmp.getLong(Mad.TRANSACTION_ID)) {
      localSmp = null;
      if (mad.isResponse()) {
        adapter.driver.replyWith(mad);
      } else {
        adapter.driver.reply(GuestProtocol.MAD_RESULT_SUCCESS);
      }
      return true;
    }
    ManagementQp queuePair = managementQps[Smp.isSmp(mad) ? 0 : 1];
    if (queuePair != null) {
      queuePair.receive(mad);
    }
    return true;
  }

  @Override
  public void reregister() {
    report(1 << GuestProtocol.EVENT_CLIENT_REREGISTER);
  }

  @Override
  public void followPort() {
    report(0);
  }

  @Override
  public void onPowerLoss() {
    adapter.onPowerLoss.run();
  }

  /** Tells the driver what it last knew, or what it is to begin with. */
  void announce(int events) {
    adapter.driver.send(
        GuestProtocol.Notification.PORT,
        PortView.BYTES,
        out -> shown.write(out.putInt(adapter.index).putInt(place.port()).putInt(events)));
  }

  void close() {
    lent.close();
  }

  private void report(int moreEvents) {
    if (adapter.isStarted()) {
      PortView earlier = shown;
      shown = PortView.of(place, adapter.fabric);
      if (!shown.partitionKeys().equals(earlier.partitionKeys())) {
        adapter.renewPartitionKeys();
      }
      announce(shown.eventsSince(earlier) | moreEvents);
    }
  }
}
