package dev.weft.passthrough.guest;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.smp.Smp;
import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.fabric.link.Opcode;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.simulator.verbs.ReceiveQueue;
import java.util.Arrays;
import java.util.Optional;

/**
 * A guest's QP0 or QP1. The simulated port has its own, which keep the agents' MADs to themselves.
 *
 * <p>A guest's MADs leave from the port's base LID only.
 */
final class ManagementQp extends UnreliableQp {
  private static final int GENERAL_SERVICES_KEY = 0x8001_0000;

  private int lastPartitionIndex;

  ManagementQp(QpContext context, GuestPort port, KeyTable keys, DriverLink driver) {
    super(context, port, keys, driver);
  }

  @Override
  void follow() {
    port.setManagementQp(number(), context.receives() ? this : null);
  }

  @Override
  void stop() {
    port.setManagementQp(number(), null);
  }

  @Override
  int partitionIndexOfArrival() {
    return lastPartitionIndex;
  }

  @Override
  void transmit(Recipient to, MemoryRegion payload, Runnable whenSent) {
    Mad mad = new Mad().remoteLid(to.address().destinationLid());
    payload.read(mad.bytes());
    boolean isSmp = Smp.isSmp(mad);
    if (!isSmp) {
      mad.service(
          new ServiceAddress(to.queuePair(), to.address().serviceLevel(), to.partitionIndex()));
    }
    // The far end would drop what is for the other queue pair, or has the wrong key.
    if (isSmp ? number() == 0 : number() == 1 && to.queueKey() == GENERAL_SERVICES_KEY) {
      port.send(mad);
    }
    whenSent.run();
  }

  /** A MAD is lost if no buffer is posted. */
  void receive(Mad mad) {
    if (!receives.isEmpty()) {
      boolean isSmp = number() == 0;
      lastPartitionIndex = isSmp ? 0 : mad.service().partitionIndex();
      receives.deliver(
          new ReceiveQueue.Arrival(
              MemoryRegion.of(Arrays.copyOf(mad.bytes(), Mad.BYTES)),
              Opcode.DATAGRAM,
              new ExtendedHeader.Datagram(context.queueKey(), number(), Optional.empty()),
              mad.remoteLid(),
              port.lid(),
              isSmp ? 0 : mad.service().serviceLevel()));
    }
  }

  private int number() {
    return context.type() == GuestProtocol.QPT_SMI ? 0 : 1;
  }
}
