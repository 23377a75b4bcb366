package dev.weft.management.mad;

import dev.weft.management.mad.cc.CaCongestionSetting;
import dev.weft.management.mad.cc.Cc;
import dev.weft.management.mad.cc.CongestionControlTable;
import dev.weft.management.mad.cc.CongestionKeyInfo;
import dev.weft.management.mad.cc.CongestionLog;
import dev.weft.management.mad.cc.SwitchCongestionSetting;
import dev.weft.management.mad.cc.SwitchPortCongestionSetting;
import dev.weft.management.mad.cm.Cm;
import dev.weft.management.mad.cm.Dreq;
import dev.weft.management.mad.cm.Rej;
import dev.weft.management.mad.cm.Rep;
import dev.weft.management.mad.cm.Req;
import dev.weft.management.mad.dm.IoControllerProfile;
import dev.weft.management.mad.dm.IoUnitInfo;
import dev.weft.management.mad.perf.Perf;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.smp.BadKey;
import dev.weft.management.mad.smp.BadMKey;
import dev.weft.management.mad.smp.MlnxExtPortInfo;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.Notice;
import dev.weft.management.mad.smp.PortGroupInfo;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.SmInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.SwitchInfo;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the engine declares about the wire, and where libibmad keeps the same. */
final class Declarations {
  /** How the enumerators of each layout's fields begin in mad.h, after {@code IB_}. */
  static final Map<Layout, String> FAMILIES =
      Map.ofEntries(
          Map.entry(Mad.HEADER, "MAD"),
          Map.entry(Smp.LAYOUT, "MAD|DRSMP"),
          Map.entry(NodeInfo.LAYOUT, "NODE"),
          Map.entry(SwitchInfo.LAYOUT, "SW"),
          Map.entry(PortGroupInfo.LAYOUT, "WEFT"),
          Map.entry(PortInfo.LAYOUT, "PORT(?!_EXT)"),
          Map.entry(MlnxExtPortInfo.LAYOUT, "MLNX_EXT_PORT"),
          Map.entry(Notice.LAYOUT, "NOTICE"),
          Map.entry(Notice.DETAILS, "NOTICE"),
          Map.entry(BadMKey.LAYOUT, "NOTICE"),
          Map.entry(BadKey.LAYOUT, "NOTICE"),
          Map.entry(BadKey.SWITCH_LAYOUT, "NOTICE"),
          Map.entry(ClassPortInfo.LAYOUT, "CPI"),
          Map.entry(Rmpp.LAYOUT, "SA_RMPP"),
          Map.entry(Sa.LAYOUT, "SA"),
          Map.entry(Perf.LAYOUT, "PC(?!_EXT)"),
          Map.entry(Perf.EXTENDED_LAYOUT, "PC_EXT"),
          Map.entry(Cm.LAYOUT, "CM"),
          Map.entry(Req.LAYOUT, "CM"),
          Map.entry(Rep.LAYOUT, "CM"),
          Map.entry(Rej.LAYOUT, "CM"),
          Map.entry(Dreq.LAYOUT, "CM"),
          Map.entry(IoUnitInfo.LAYOUT, "DM"),
          Map.entry(IoControllerProfile.LAYOUT, "DM"),
          Map.entry(GeneralInfo.LAYOUT, "VEND"),
          Map.entry(Cc.HEADER, "CC(?=_CCKEY)"),
          Map.entry(Cc.INFO, "CC_CONGESTION_INFO"),
          Map.entry(Cc.TIMESTAMP, "CC_TIMESTAMP"),
          Map.entry(CongestionKeyInfo.LAYOUT, "CC_CONGESTION_KEY_INFO"),
          Map.entry(CongestionLog.LAYOUT, "CC_CONGESTION_LOG"),
          Map.entry(CongestionLog.SWITCH, "CC_CONGESTION_LOG_SWITCH"),
          Map.entry(CongestionLog.SWITCH_EVENT, "CC_CONGESTION_LOG_ENTRY_SWITCH"),
          Map.entry(CongestionLog.CA, "CC_CONGESTION_LOG_CA"),
          Map.entry(CongestionLog.CA_EVENT, "CC_CONGESTION_LOG_ENTRY_CA"),
          Map.entry(SwitchCongestionSetting.LAYOUT, "CC_SWITCH_CONGESTION_SETTING"),
          Map.entry(
              SwitchPortCongestionSetting.ELEMENT, "CC_SWITCH_PORT_CONGESTION_SETTING_ELEMENT"),
          Map.entry(CaCongestionSetting.LAYOUT, "CC_CA_CONGESTION_SETTING"),
          Map.entry(CaCongestionSetting.ENTRY, "CC_CA_CONGESTION_ENTRY"),
          Map.entry(CongestionControlTable.LAYOUT, "CC_CONGESTION_CONTROL_TABLE"),
          Map.entry(CongestionControlTable.ENTRY, "CC_CONGESTION_CONTROL_TABLE_ENTRY"),
          Map.entry(SmInfo.LAYOUT, "SMINFO"));

  /** Debian 12's libibmad predates XDR. These are checked against literal bytes instead. */
  static final List<Field> NEWER_THAN_LIBIBMAD =
      List.of(
          PortInfo.SPEED_EXT2_ACTIVE, PortInfo.SPEED_EXT2_SUPPORTED, PortInfo.SPEED_EXT2_ENABLED);

  /**
   * libibmad has no fields for the details of most traps either. OpenSM's log and its header are
   * the judges of those.
   */
  private static final List<Layout> KEY_TRAPS =
      List.of(Notice.DETAILS, BadMKey.LAYOUT, BadKey.LAYOUT, BadKey.SWITCH_LAYOUT);

  /** Nor has it any for the CM, whose judge is tshark. */
  private static final List<Layout> OF_THE_CM =
      List.of(Cm.LAYOUT, Req.LAYOUT, Rep.LAYOUT, Rej.LAYOUT, Dreq.LAYOUT);

  /**
   * Nor for device management, whose judge is ibsrpdm, or for firmware, whose judge is vendstat.
   */
  private static final List<Layout> OF_DEVICES =
      List.of(IoUnitInfo.LAYOUT, IoControllerProfile.LAYOUT, GeneralInfo.LAYOUT);

  private Declarations() {}

  static Stream<Field> knownToLibibmad(Layout layout) {
    return layout.fields().stream()
        .filter(
            field ->
                !NEWER_THAN_LIBIBMAD.contains(field)
                    && !KEY_TRAPS.contains(layout)
                    && !layout.equals(PortGroupInfo.LAYOUT)
                    && !OF_THE_CM.contains(layout)
                    && !OF_DEVICES.contains(layout));
  }

  /** Every constant of a type in this package and those below it, so that none goes untested. */
  static <T> List<T> constants(Class<T> type) throws ReflectiveOperationException, IOException {
    List<T> constants = new ArrayList<>();
    for (String name : classNames()) {
      for (java.lang.reflect.Field member : Class.forName(name).getDeclaredFields()) {
        if (member.getType() == type && Modifier.isStatic(member.getModifiers())) {
          member.setAccessible(true);
          constants.add(type.cast(member.get(null)));
        }
      }
    }
    return constants;
  }

  private static List<String> classNames() throws IOException {
    try {
      Path root = Path.of(Mad.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      try (Stream<Path> files = Files.walk(root.resolve("dev/weft/management/mad"))) {
        return files
            .map(file -> root.relativize(file).toString())
            .filter(file -> file.endsWith(".class"))
            .map(file -> file.replace(".class", "").replace('/', '.'))
            .toList();
      }
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }
}
