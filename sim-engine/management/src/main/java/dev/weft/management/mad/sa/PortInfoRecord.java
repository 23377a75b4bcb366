package dev.weft.management.mad.sa;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import java.util.List;

/** One for each end port, and for each other port of a switch. */
public final class PortInfoRecord {
  /** XDR's fields took over a reserved byte, which has only one bit in the component mask. */
  private static final List<Field> UNMASKED =
      List.of(
          PortInfo.SPEED_EXT2_ACTIVE, PortInfo.SPEED_EXT2_SUPPORTED, PortInfo.SPEED_EXT2_ENABLED);

  public static final RecordType TYPE = new RecordType("PortInfoRecord", 0x0012);
  public static final Component LID = TYPE.component("EndPortLID", 16);

  /** The port that is described, which {@link PortInfo#ARRIVAL_PORT} does not tell. */
  public static final Component PORT = TYPE.component("PortNum", 8);

  public static final Component OPTIONS = TYPE.component("Options", 8);
  public static final EmbeddedAttribute INFO =
      TYPE.embed(
          Smp.DATA_BYTES,
          PortInfo.LAYOUT.fields().stream().filter(field -> !UNMASKED.contains(field)).toList());
  public static final Component BASE_LID = TYPE.embedded(PortInfo.LID);
  public static final Component CAPABILITIES = TYPE.embedded(PortInfo.CAPABILITIES);
  public static final Component CAPABILITIES_2 = TYPE.embedded(PortInfo.CAPABILITIES_2);

  /** In the options: the caller understands extended speeds. */
  public static final int KNOWS_EXTENDED_SPEEDS = 0x80;

  /** In the modifier: a port matches if it has the capabilities named, whatever else it has. */
  public static final int AT_LEAST_THESE_CAPABILITIES = 1 << 31;

  private PortInfoRecord() {}
}
