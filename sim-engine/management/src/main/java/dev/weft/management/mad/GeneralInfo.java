package dev.weft.management.mad;

import dev.weft.topology.Firmware;
import java.nio.charset.StandardCharsets;

/**
 * The attribute of Mellanox's vendor class that tells a device's firmware, as vendstat reads it.
 */
public final class GeneralInfo {
  public static final int CLASS_VERSION = 1;
  public static final int ATTRIBUTE = 0x0017;

  /** The header, and then the class's key. */
  private static final int DATA_OFFSET = 32;

  static final Layout LAYOUT = new Layout();
  private static final Field DEVICE_ID = LAYOUT.field("DeviceID", 16, 16);
  private static final Field MAJOR = LAYOUT.field("Major", 264, 8);
  private static final Field MINOR = LAYOUT.field("Minor", 272, 8);
  private static final Field SUB_MINOR = LAYOUT.field("SubMinor", 280, 8);
  private static final int PSID_OFFSET = 48;
  private static final Field EXTENDED_MAJOR = LAYOUT.field("ExtendedMajor", 544, 32);
  private static final Field EXTENDED_MINOR = LAYOUT.field("ExtendedMinor", 576, 32);
  private static final Field EXTENDED_SUB_MINOR = LAYOUT.field("ExtendedSubMinor", 608, 32);

  /** InfiniScale III has its software's version where later devices have the extended fields. */
  private static final int INFINISCALE_3 = 47396;

  private GeneralInfo() {}

  public static Mad request(Mad mad, int lid) {
    return mad.remoteLid(lid).header(MadClass.MELLANOX, CLASS_VERSION, Mad.GET, ATTRIBUTE);
  }

  public static Struct data(Mad mad) {
    return new Struct(mad.bytes(), DATA_OFFSET, Mad.BYTES - DATA_OFFSET);
  }

  public static void write(Struct data, int deviceId, Firmware firmware) {
    data.fill(0);
    data.set(DEVICE_ID, deviceId)
        .set(MAJOR, firmware.major() & 0xFF)
        .set(MINOR, firmware.minor() & 0xFF)
        .set(SUB_MINOR, firmware.subMinor() & 0xFF);
    if (deviceId != INFINISCALE_3) {
      data.set(EXTENDED_MAJOR, firmware.major())
          .set(EXTENDED_MINOR, firmware.minor())
          .set(EXTENDED_SUB_MINOR, firmware.subMinor());
    }
    byte[] psid = firmware.psid().getBytes(StandardCharsets.US_ASCII);
    data.slice(PSID_OFFSET, psid.length).copyFrom(psid, 0);
  }

  public static Firmware read(Struct data) {
    byte[] padded = data.slice(PSID_OFFSET, Firmware.MAX_PSID_BYTES).toByteArray();
    String psid = new String(padded, StandardCharsets.US_ASCII).split("\0", 2)[0];
    return data.get(DEVICE_ID) != INFINISCALE_3 && data.getLong(EXTENDED_MAJOR) != 0
        ? Firmware.reported(
            data.getLong(EXTENDED_MAJOR),
            data.getLong(EXTENDED_MINOR),
            data.getLong(EXTENDED_SUB_MINOR),
            psid)
        : Firmware.reported(data.get(MAJOR), data.get(MINOR), data.get(SUB_MINOR), psid);
  }
}
