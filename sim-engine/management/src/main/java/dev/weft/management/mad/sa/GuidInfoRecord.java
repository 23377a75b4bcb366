package dev.weft.management.mad.sa;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.TableBlocks;
import java.util.stream.IntStream;

/** One block of an end port's GUIDs, each of which is a component. */
public final class GuidInfoRecord {
  public static final RecordType TYPE = new RecordType("GUIDInfoRecord", 0x0030);
  public static final Component LID = TYPE.component("LID", 16);
  public static final Component BLOCK = TYPE.component("BlockNum", 8);
  public static final EmbeddedAttribute TABLE =
      TYPE.reserved(8)
          .reserved(32)
          .embed(
              Smp.DATA_BYTES,
              IntStream.range(0, TableBlocks.GUIDS.length())
                  .mapToObj(i -> new Field("GUID" + i, i * Long.SIZE, Long.SIZE))
                  .toList());

  private GuidInfoRecord() {}
}
