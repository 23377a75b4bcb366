package dev.weft.topology.capture;

import dev.weft.topology.Node;
import java.util.List;

/** The {@code key=value} lines, which describe the nodes that follow them. */
final class NetFileSettings {
  static final List<String> KEYS =
      List.of(
          "vendid",
          "devid",
          "sysimgguid",
          "switchguid",
          "caguid",
          "hcaguids",
          "rtguid",
          "width",
          "speed",
          "extspeed",
          "module",
          "pdebug");

  private static final int UNSET = -1;

  /** Hands out GUIDs as ibsim does: one for a switch, and one more for each port of an end node. */
  private static final class GuidCounter {
    long base;
    long next;
    boolean justSet;
    boolean hasBase;

    GuidCounter(long base) {
      this.base = base;
      this.next = base;
    }

    void set(LineCursor in, boolean relative) {
      long value = in.number("a GUID such as 0x2c903007b78b0");
      base = relative ? base : value;
      next = relative ? base + value : value;
      justSet = true;
      hasBase |= !relative;
    }

    long take(NodeStanza node) {
      long guid = node.discovered && !justSet ? node.guidInId() : next;
      next = guid + (node.isSwitch() ? 1 : node.portCount + 1);
      justSet = false;
      return guid;
    }
  }

  private final NetFileModules modules;
  private final GuidCounter adapters = new GuidCounter(0x100000);
  private final GuidCounter switches = new GuidCounter(0x200000);
  private final GuidCounter routers = new GuidCounter(0x300000);

  private EnabledRates enabled = EnabledRates.DEFAULT;
  private int vendorId = Node.MELLANOX;
  private int deviceId = UNSET;
  private boolean hasSystemImageGuid;
  private long systemImageGuid;
  private long switchPortGuid;

  NetFileSettings(NetFileModules modules) {
    this.modules = modules;
  }

  /** Whether the key is one of those that ibnetdiscover writes in front of each node. */
  static boolean announcesNode(String key) {
    return key.endsWith("id");
  }

  /** The key that a word means. ibsim compares prefixes, so {@code switchguids} is accepted. */
  static String key(String word) {
    return word.endsWith("guids") && !KEYS.contains(word)
        ? word.substring(0, word.length() - 1)
        : word;
  }

  EnabledRates enabled() {
    return enabled;
  }

  /** Reads the rest of a line that began with one of the {@link #KEYS}. */
  void read(String key, LineCursor in) {
    boolean relative = key.contains("guid") && !key.equals("sysimgguid") && in.take('+');
    if (!relative) {
      in.expect('=');
    }
    switch (key) {
      case "vendid" -> vendorId = in.number("a vendor ID", 0, 0xFF_FFFF);
      case "devid" -> deviceId = in.number("a device ID", 0, 0xFFFF);
      case "sysimgguid" -> {
        systemImageGuid = in.number("a GUID such as 0x2c903007b78b0");
        hasSystemImageGuid = true;
      }
      case "switchguid" -> {
        switches.set(in, relative);
        if (in.take('(')) {
          switchPortGuid = in.hex("the GUID of port 0");
          in.expect(')');
        }
      }
      case "caguid", "hcaguids" -> adapters.set(in, relative);
      case "rtguid" -> routers.set(in, relative);
      case "width" -> enabled = enabled.withWidths(in);
      case "speed" -> enabled = enabled.withSpeeds(in);
      case "extspeed" -> enabled = enabled.withExtendedSpeeds(in);
      case "module" -> modules.enter(in.quoted("the module's name"));
      default -> in.number("a level of debugging");
    }
  }

  /** As in ibsim, a device ID holds for all later nodes and the other IDs for only one. */
  void applyTo(NodeStanza node) {
    GuidCounter guids =
        switch (node.kind) {
          case SWITCH -> switches;
          case CA -> adapters;
          case ROUTER -> routers;
        };
    node.guid = guids.take(node);
    node.isGuidAssumed = !node.discovered && !guids.hasBase;
    node.systemImageGuid = hasSystemImageGuid ? systemImageGuid : node.guid;
    node.vendorId = vendorId;
    node.deviceId = deviceId == UNSET ? Node.plainDeviceId(node.kind) : deviceId;
    if (node.isSwitch()) {
      node.portGuids[0] = switchPortGuid == 0 ? node.guid : switchPortGuid;
      node.inventedPortGuids.set(0, node.isGuidAssumed);
      switchPortGuid = 0;
    }
    vendorId = Node.MELLANOX;
    hasSystemImageGuid = false;
  }
}
