package dev.weft.passthrough.umad;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.ServiceAddress.Grh;
import dev.weft.management.mad.smp.Smp;
import dev.weft.passthrough.UmadHeader;
import java.nio.ByteOrder;
import java.util.Optional;
import jnr.ffi.Pointer;

/** Native memory that holds an {@code ib_user_mad_t}: the kernel's header, then a MAD. */
final class UmadBuffer {

  private static final int GENERAL_SERVICES_Q_KEY = 0x8001_0000;
  private static final boolean SWAPS = ByteOrder.nativeOrder() != ByteOrder.BIG_ENDIAN;

  private final Pointer memory;
  private final int capacity;

  UmadBuffer(int capacity) {
    this.capacity = capacity;
    memory = NativeLibraries.allocate(UmadHeader.BYTES + capacity);
  }

  Pointer memory() {
    return memory;
  }

  /** The size of the largest MAD or RMPP message that fits. */
  int capacity() {
    return capacity;
  }

  /** Not 0 if this is one of our own requests, handed back because it was not answered. */
  int status() {
    return memory.getInt(UmadHeader.STATUS);
  }

  void write(Mad mad) {
    boolean isSmp = Smp.isSmp(mad);
    ServiceAddress service = mad.service();
    memory.putInt(UmadHeader.QUEUE_PAIR, network(isSmp ? 0 : service.queuePair()));
    memory.putInt(UmadHeader.Q_KEY, network(isSmp ? 0 : GENERAL_SERVICES_Q_KEY));
    memory.putShort(UmadHeader.LID, network((short) mad.remoteLid()));
    memory.putByte(UmadHeader.SERVICE_LEVEL, (byte) service.serviceLevel());
    memory.putShort(UmadHeader.PARTITION_INDEX, (short) service.partitionIndex());
    boolean hasGrh = !isSmp && service.grh().isPresent();
    memory.putByte(UmadHeader.HAS_GRH, (byte) (hasGrh ? 1 : 0));
    if (hasGrh) {
      write(service.grh().get());
    }
    memory.put(UmadHeader.BYTES, mad.bytes(), 0, mad.length());
  }

  Mad read(int length) {
    Mad mad = new Mad(length);
    memory.get(UmadHeader.BYTES, mad.bytes(), 0, length);
    return mad.remoteLid(Short.toUnsignedInt(network(memory.getShort(UmadHeader.LID))))
        .service(
            new ServiceAddress(
                network(memory.getInt(UmadHeader.QUEUE_PAIR)),
                memory.getByte(UmadHeader.SERVICE_LEVEL),
                Short.toUnsignedInt(memory.getShort(UmadHeader.PARTITION_INDEX)),
                memory.getByte(UmadHeader.HAS_GRH) == 0
                    ? Optional.empty()
                    : Optional.of(readGrh())));
  }

  private void write(Grh grh) {
    memory.putLongLong(UmadHeader.GID, network(grh.prefix()));
    memory.putLongLong(UmadHeader.GID + Long.BYTES, network(grh.guid()));
    memory.putByte(UmadHeader.GID_INDEX, (byte) grh.gidIndex());
    memory.putByte(UmadHeader.HOP_LIMIT, (byte) grh.hopLimit());
    memory.putByte(UmadHeader.TRAFFIC_CLASS, (byte) grh.trafficClass());
    memory.putInt(UmadHeader.FLOW_LABEL, network(grh.flowLabel()));
  }

  /** The kernel has turned it round already, so it is the one for the answer. */
  private Grh readGrh() {
    return new Grh(
        network(memory.getLongLong(UmadHeader.GID)),
        network(memory.getLongLong(UmadHeader.GID + Long.BYTES)),
        Byte.toUnsignedInt(memory.getByte(UmadHeader.GID_INDEX)),
        Byte.toUnsignedInt(memory.getByte(UmadHeader.HOP_LIMIT)),
        Byte.toUnsignedInt(memory.getByte(UmadHeader.TRAFFIC_CLASS)),
        network(memory.getInt(UmadHeader.FLOW_LABEL)));
  }

  static long network(long value) {
    return SWAPS ? Long.reverseBytes(value) : value;
  }

  private static int network(int value) {
    return SWAPS ? Integer.reverseBytes(value) : value;
  }

  private static short network(short value) {
    return SWAPS ? Short.reverseBytes(value) : value;
  }
}
