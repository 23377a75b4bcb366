package dev.weft.simulator.host.scsi;

import dev.weft.management.mad.dm.IoControllerProfile;
import java.nio.ByteBuffer;

/** The 16 bytes that name a SCSI initiator or target port in SRP. */
public record PortId(long high, long low) {
  static final int BYTES = 16;

  /** The extension comes first, except in the I/O class of SRP's revision 10. */
  public static PortId of(long extension, long guid, int ioClass) {
    return ioClass == IoControllerProfile.OLD_SRP_IO_CLASS
        ? new PortId(guid, extension)
        : new PortId(extension, guid);
  }

  public static PortId from(ByteBuffer source) {
    return new PortId(source.getLong(), source.getLong());
  }

  public void writeTo(ByteBuffer target) {
    target.putLong(high).putLong(low);
  }
}
