package dev.weft.topology.capture;

import dev.weft.topology.NodeKind;
import dev.weft.topology.PortFinder;
import dev.weft.topology.input.Location;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a file says about one node: the settings in front, its own line and its port lines. */
final class NodeStanza {
  private static final int GUID_ID_LENGTH = "S-0123456789abcdef".length();

  final NodeKind kind;
  final String id;
  final Location location;
  final int portCount;

  /** Whether a discovery tool wrote this record, and so listed every cable at both ends. */
  final boolean discovered;

  /** By port number. */
  final @Nullable PortLine[] ports;

  /** By port number; 0 until known. A switch has only port 0. */
  final long[] portGuids;

  /** Its place in the file, which is also its index in the builder. */
  int index;

  String description;
  long guid;
  boolean isGuidAssumed;

  /** The ports whose GUIDs the file does not give. */
  final BitSet inventedPortGuids = new BitSet();

  long systemImageGuid;
  int vendorId;
  int deviceId;
  boolean enhancedPort0;

  /** Whether all that is known of it comes from the lines of its neighbours. */
  boolean isStub;

  /** Of a stub that is no switch, by port number. */
  final Map<Integer, Integer> lidsSeenByPeers = new TreeMap<>();

  int lid;
  int lmc;
  NodeNotes notes = NodeNotes.NONE;

  NodeStanza(NodeKind kind, String id, int portCount, Location location) {
    this.kind = kind;
    this.id = id;
    this.location = location;
    this.portCount = portCount;
    this.discovered = isGuidId(id);
    this.ports = new PortLine[portCount + 1];
    this.portGuids = new long[isSwitch() ? 1 : portCount + 1];
    this.description = id;
  }

  /** Whether this is how ibnetdiscover calls a node: S-, H- or R- and its GUID. */
  static boolean isGuidId(String id) {
    if (id.length() != GUID_ID_LENGTH || id.charAt(1) != '-' || "SHR".indexOf(id.charAt(0)) < 0) {
      return false;
    }
    for (int i = 2; i < GUID_ID_LENGTH; i++) {
      if (!HexFormat.isHexDigit(id.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  long guidInId() {
    return HexFormat.fromHexDigitsToLong(id, 2, GUID_ID_LENGTH);
  }

  boolean isSwitch() {
    return kind == NodeKind.SWITCH;
  }

  /** One of its ports as the file writes it. */
  String port(int number) {
    return PortLine.format(id, number);
  }

  String noSuchPort(int number) {
    return PortFinder.noSuchPort("\"" + id + "\"", portCount, number);
  }
}
