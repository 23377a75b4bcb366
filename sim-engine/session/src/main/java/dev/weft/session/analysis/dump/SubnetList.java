package dev.weft.session.analysis.dump;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.topology.Guids;
import dev.weft.topology.Lids;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Rate;
import dev.weft.topology.Speed;
import dev.weft.topology.text.Words;
import java.io.IOException;
import java.io.Writer;
import java.util.HexFormat;
import java.util.Optional;

/** {@code opensm-subnet.lst}: a line for each direction of each link. */
final class SubnetList {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private SubnetList() {}

  static void write(Subnet subnet, Writer out) throws IOException {
    for (SubnetPort port : subnet.linkedPorts()) {
      Optional<Rate> rate = port.rate();
      out.write(
          end(port, 6)
              + end(port.farEnd(), 8)
              + ("PHY=" + rate.map(known -> known.width().toString()).orElse("??"))
              + (" LOG=" + state(port.state()))
              + (" SPD=" + rate.map(known -> speed(known.speed())).orElse("??"))
              + "\n");
    }
  }

  /** OpenSM pads the vendor differently at the two ends, and readers may count on it. */
  private static String end(SubnetPort port, int vendorDigits) {
    SubnetNode node = port.node();
    Struct info = node.info();
    boolean hostsMaster = port.lid() != Lids.NONE && port.lid() == port.smLid();
    return ("{ " + kind(node.kind()) + (hostsMaster ? "-SM" : ""))
        + (" Ports:" + HEX.toHexDigits(node.portCount(), 2))
        + (" SystemGUID:" + Guids.digits(info.getLong(NodeInfo.SYSTEM_IMAGE_GUID)))
        + (" NodeGUID:" + Guids.digits(node.guid()))
        + (" PortGUID:" + Guids.digits(port.guid()))
        + (" VenID:" + HEX.toHexDigits(info.get(NodeInfo.VENDOR_ID), vendorDigits))
        + (" DevID:" + HEX.toHexDigits(info.get(NodeInfo.DEVICE_ID), 4))
        + (" Rev:" + HEX.toHexDigits(info.get(NodeInfo.REVISION), 8))
        + (" {" + description(node) + "}")
        + (" LID:" + HEX.toHexDigits(port.lid(), 4))
        + (" PN:" + HEX.toHexDigits(port.number(), 2) + " } ");
  }

  /** The format cannot quote, so a description must lose the characters that would end it. */
  private static String description(SubnetNode node) {
    return Words.printable(node.description()).replace('{', '(').replace('}', ')');
  }

  private static String kind(NodeKind kind) {
    return switch (kind) {
      case SWITCH -> "SW";
      case CA -> "CA";
      case ROUTER -> "Rt";
    };
  }

  private static String state(PortState state) {
    return switch (state) {
      case DOWN -> "DWN";
      case INIT -> "INI";
      case ARMED -> "ARM";
      case ACTIVE -> "ACT";
    };
  }

  private static String speed(Speed speed) {
    return switch (speed) {
      case SDR -> "2.5";
      case DDR -> "5";
      case QDR -> "10";
      case FDR10 -> "FDR10";
      case FDR -> "14";
      case EDR -> "25";
      case HDR -> "50";
      case NDR -> "100";
      case XDR -> "200";
    };
  }
}
