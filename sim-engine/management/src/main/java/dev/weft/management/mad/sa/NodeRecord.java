package dev.weft.management.mad.sa;

import dev.weft.management.mad.smp.NodeInfo;

/** One for each end port, so an adapter with two cables has two. */
public final class NodeRecord {
  public static final RecordType TYPE = new RecordType("NodeRecord", 0x0011);
  public static final Component LID = TYPE.component("LID", 16);
  public static final EmbeddedAttribute INFO =
      TYPE.reserved(16).embed(40, NodeInfo.LAYOUT.fields());
  public static final Component NODE_GUID = TYPE.embedded(NodeInfo.NODE_GUID);
  public static final Component PORT_GUID = TYPE.embedded(NodeInfo.PORT_GUID);
  public static final Component DESCRIPTION = TYPE.component("NodeDescription", 512);

  private NodeRecord() {}
}
