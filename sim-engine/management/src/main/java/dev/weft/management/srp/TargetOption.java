package dev.weft.management.srp;

import dev.weft.management.mad.dm.IoControllerProfile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.HexFormat;
import java.util.Locale;

/** The optional keys of an add_target string, with the values that Linux's ib_srp takes. */
public enum TargetOption {
  IO_CLASS(0, 0xFFFF, "ff00 for a target that follows revision 10 of SRP"),
  INITIATOR_EXT(0, -1, "the half of the initiator's port id that is not the port's GUID"),
  MAX_SECT(1, "the most 512-byte sectors in one command"),
  MAX_CMD_PER_LUN(1, "the most commands outstanding on one LUN"),
  QUEUE_SIZE(1, "the most commands outstanding on the connection"),
  TARGET_CAN_QUEUE(1, "the most commands outstanding on the SCSI target"),
  CMD_SG_ENTRIES(1, 255, "the most buffer descriptors inside one command"),
  ALLOW_EXT_SG(0, "1 lets a command have descriptors that the target must fetch"),
  SG_TABLESIZE(1, 2048, "the most buffers in one command"),
  COMP_VECTOR(0, "the completion vector of the first channel"),
  TL_RETRY_COUNT(2, 7, "how often the transport sends a packet again"),
  MAX_IT_IU_SIZE(0, "the longest request to ask for at login, in bytes"),
  CH_COUNT(1, "the number of channels");

  private final long min;
  private final long max;
  private final String help;

  TargetOption(long min, String help) {
    this(min, Integer.MAX_VALUE, help);
  }

  TargetOption(long min, long max, String help) {
    this.min = min;
    this.max = max;
    this.help = help;
  }

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  String help() {
    return help;
  }

  long parse(String text, Location location) {
    return switch (this) {
      case INITIATOR_EXT -> KernelNumbers.hex(key(), text, Long.SIZE, location);
      case IO_CLASS -> ioClass(text, location);
      default -> KernelNumbers.whole(key(), text, min, max, location);
    };
  }

  String format(long value) {
    return switch (this) {
      case INITIATOR_EXT -> HexFormat.of().toHexDigits(value);
      case IO_CLASS -> HexFormat.of().toHexDigits((short) value);
      default -> Long.toString(value);
    };
  }

  private long ioClass(String text, Location location) {
    long value = KernelNumbers.hex(key(), text, Short.SIZE, location);
    if (value != IoControllerProfile.SRP_IO_CLASS
        && value != IoControllerProfile.OLD_SRP_IO_CLASS) {
      throw new InputException(location, "io_class must be 0100 or ff00, not " + Quotes.of(text));
    }
    return value;
  }
}
