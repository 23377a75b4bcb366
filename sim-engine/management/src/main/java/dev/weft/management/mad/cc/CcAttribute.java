package dev.weft.management.mad.cc;

import dev.weft.management.mad.ClassPortInfo;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.Struct;
import java.util.Optional;
import java.util.stream.Stream;

/** The attributes of congestion control, and where a MAD carries them. */
public enum CcAttribute {
  CLASS_PORT_INFO(ClassPortInfo.ATTRIBUTE, "ClassPortInfo"),
  INFO(0x11, "CongestionInfo"),
  KEY_INFO(0x12, "CongestionKeyInfo"),
  LOG(0x13, "CongestionLog"),
  SWITCH_SETTING(0x14, "SwitchCongestionSetting"),
  SWITCH_PORT_SETTING(0x15, "SwitchPortCongestionSetting"),
  CA_SETTING(0x16, "CACongestionSetting"),
  TABLE(0x17, "CongestionControlTable"),
  TIMESTAMP(0x18, "Timestamp");

  private final int id;
  private final String title;

  CcAttribute(int id, String title) {
    this.id = id;
    this.title = title;
  }

  public static Optional<CcAttribute> of(Mad mad) {
    return Stream.of(values())
        .filter(attribute -> attribute.id == mad.get(Mad.ATTRIBUTE))
        .findFirst();
  }

  public int id() {
    return id;
  }

  /** A view of this attribute in a MAD. The log begins earlier than the others. */
  public Struct in(Mad mad) {
    int offset = Mad.BYTES - (this == LOG ? Cc.LOG_BYTES : Cc.DATA_BYTES);
    return new Struct(mad.bytes(), offset, Mad.BYTES - offset);
  }

  /** Fills in the header of a request. */
  public Mad request(Mad mad, int method, int modifier, int lid, long key) {
    return mad.remoteLid(lid)
        .header(MadClass.CONGESTION_CONTROL, Cc.VERSION, method, id)
        .set(Mad.MODIFIER, modifier)
        .set(Cc.KEY, key);
  }

  @Override
  public String toString() {
    return title;
  }
}
