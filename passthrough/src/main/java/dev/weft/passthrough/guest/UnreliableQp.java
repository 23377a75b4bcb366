package dev.weft.passthrough.guest;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.verbs.DatagramQueuePair;
import dev.weft.simulator.verbs.MemoryRegion;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A guest's UD queue pair. */
class UnreliableQp extends GuestQp {
  /** What {@code struct weft_send_ud} says. */
  record Recipient(int queuePair, int queueKey, int partitionIndex, AddressHandle address) {}

  private final Set<Gid> groups = new HashSet<>();
  private @Nullable DatagramQueuePair simulated;

  UnreliableQp(QpContext context, GuestPort port, KeyTable keys, DriverLink driver) {
    super(context, port, keys, driver);
  }

  /** A simulated queue pair has its keys for life, so this makes another. */
  @Override
  void follow() {
    stop();
    if (context.receives()) {
      simulated =
          port.adapter()
              .newDatagram(
                  context.id(), port.partitionKey(context.partitionIndex()), context.queueKey());
      simulated.receiveInto(receives);
      groups.forEach(simulated::attach);
    }
  }

  @Override
  void stop() {
    if (simulated != null) {
      simulated.close();
      simulated = null;
    }
  }

  void setAttached(Gid group, boolean isAttached) {
    if (isAttached) {
      groups.add(group);
    } else {
      groups.remove(group);
    }
    renew();
  }

  /** Takes up the P_Key that its index now holds. */
  void renew() {
    if (simulated != null) {
      follow();
    }
  }

  @Override
  final void start(Send send, ByteBuffer body) {
    int queuePair = body.getInt();
    int queueKey = body.getInt();
    int partitionIndex = (int) body.getLong();
    // A Q_Key with its top bit set stands for the queue pair's own.
    Recipient to =
        new Recipient(
            queuePair,
            queueKey < 0 ? context.queueKey() : queueKey,
            partitionIndex,
            AddressHandle.read(body));
    MemoryRegion payload =
        keys.buffer(body, send.sges, context.protectionDomain(), false).orElse(null);
    if (payload == null) {
      end(send, GuestProtocol.WC_LOC_PROT_ERR);
    } else if (payload.length() > port.mtuBytes()) {
      end(send, GuestProtocol.WC_LOC_LEN_ERR);
    } else {
      transmit(to, payload, () -> end(send, GuestProtocol.WC_SUCCESS));
    }
  }

  /** A datagram that is lost is still sent with success. */
  void transmit(Recipient to, MemoryRegion payload, Runnable whenSent) {
    requireNonNull(simulated)
        .send(
            new DatagramQueuePair.Destination(
                to.address.from(port, context.partitionIndex(), port.mtuBytes()),
                to.queuePair,
                to.queueKey,
                to.address.globalRoute()),
            payload,
            wasSent -> whenSent.run());
  }
}
