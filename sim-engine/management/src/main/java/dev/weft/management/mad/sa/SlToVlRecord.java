package dev.weft.management.mad.sa;

/** The VL of each SL, from one port of a switch to another. An end node's port has only one. */
public final class SlToVlRecord {
  public static final RecordType TYPE = new RecordType("SLtoVLMappingTableRecord", 0x0013);
  public static final Component LID = TYPE.component("LID", 16);
  public static final Component INPUT_PORT = TYPE.component("InputPortNum", 8);
  public static final Component OUTPUT_PORT = TYPE.component("OutputPortNum", 8);
  public static final EmbeddedAttribute TABLE = TYPE.reserved(32).embed(8);

  private SlToVlRecord() {}
}
