package dev.weft.topology.file;

import static dev.weft.topology.tree.ValueType.integer;
import static dev.weft.topology.tree.ValueType.listOf;

import dev.weft.topology.Firmware;
import dev.weft.topology.Lids;
import dev.weft.topology.Mtu;
import dev.weft.topology.Node;
import dev.weft.topology.Rate;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Named;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.regex.Pattern;

/** What a fabric file can say about a node. */
final class NodeKeys {
  /** A short number without 0x is refused: a YAML tool may have rewritten it in decimal. */
  private static final Pattern GUID_FORMS =
      Pattern.compile("0[xX]\\p{XDigit}{1,16}|\\p{XDigit}{16}|\\p{XDigit}{4}(:\\p{XDigit}{4}){3}");

  private static final ValueType<Long> A_GUID = ValueType.scalar("a GUID", NodeKeys::parseGuid);

  static final Key<Integer> PORTS =
      new Key<>("ports", integer(1, Node.MAX_PORTS), "the number of physical ports");
  static final Key<Rate> RATE =
      new Key<>("rate", ValueType.rate(), "the best width and speed, such as 4xHDR");
  static final Key<Mtu> MTU = new Key<>("mtu", ValueType.mtu(), "the largest payload in bytes");
  static final Key<String> DESCRIPTION =
      new Key<>("description", ValueType.text(), "the NodeDescription");
  static final Key<Long> GUID = new Key<>("guid", A_GUID, "the node GUID");
  static final Key<Long> SYSTEM_GUID = new Key<>("system_guid", A_GUID, "the system image GUID");
  static final Key<List<Long>> PORT_GUID =
      new Key<>("port_guid", listOf(A_GUID), "the GUID of each port, from the first");
  static final Key<Boolean> GUID_ASSUMED =
      new Key<>("guid_assumed", ValueType.bool(), "whether the node GUID is only a stand-in");
  static final Key<List<Boolean>> PORT_GUID_ASSUMED =
      new Key<>(
          "port_guid_assumed",
          listOf(ValueType.bool()),
          "whether the GUID is only a stand-in, for all ports or for each");
  static final Key<List<Integer>> LID =
      new Key<>("lid", listOf(integer(0, Lids.PERMISSIVE)), "the LID of each port at power-on");
  static final Key<List<Integer>> LMC =
      new Key<>("lmc", listOf(integer(0, Lids.MAX_LMC)), "the LMC of all ports, or of each");
  static final Key<Integer> VENDOR_ID =
      new Key<>("vendor_id", integer(0, 0xFFFFFF), "the maker's OUI");
  static final Key<Integer> DEVICE_ID =
      new Key<>("device_id", integer(0, 0xFFFF), "the maker's number for the chip");
  static final Key<Firmware> FIRMWARE =
      new Key<>(
          "firmware",
          ValueType.scalar("a version such as 28.40.1000", Firmware::parse),
          "the version of its firmware");
  static final Key<String> PSID =
      new Key<>(
          "psid",
          ValueType.scalar("a PSID", Firmware::parsePsid),
          "the board that its firmware is for");
  static final Key<Boolean> ENHANCED_PORT0 =
      new Key<>("enhanced_port0", ValueType.bool(), "whether port 0 is an enhanced one");

  /** The keys that cannot be shared among the nodes of a range. */
  static final List<Key<?>> ADDRESSES = List.of(GUID, PORT_GUID, LID);

  private static final Keys HCA =
      Keys.of(
          "an HCA",
          PORTS,
          RATE,
          MTU,
          DESCRIPTION,
          GUID,
          GUID_ASSUMED,
          SYSTEM_GUID,
          PORT_GUID,
          PORT_GUID_ASSUMED,
          LID,
          LMC,
          VENDOR_ID,
          DEVICE_ID,
          FIRMWARE,
          PSID);

  static final Key<List<Named<Values>>> HCAS =
      new Key<>(
          "hcas",
          ValueType.either(
              ValueType.scalar("HCA names", NodeKeys::plainHcas),
              ValueType.named("HCAs", ValueType.mapping(HCA))),
          "the host's adapters by name, or how many it has");

  static final Keys HOST = HCA.extend("a host", HCAS);
  static final Keys SWITCH = HCA.extend("a switch", ENHANCED_PORT0);
  static final Keys ROUTER = HCA.extend("a router");

  private NodeKeys() {}

  /** Whether {@code hcas} with this value says how many there are, and not what they are called. */
  static boolean isHcaCount(String text) {
    return text.matches("\\d{1,9}");
  }

  private static List<Named<Values>> plainHcas(String text, Location location) {
    String names = text;
    if (isHcaCount(text)) {
      int count = Integer.parseInt(text);
      if (count == 0) {
        throw location.error("a host needs at least one HCA");
      }
      names = "mlx5_[0-" + (count - 1) + "]";
    }
    return List.of(new Named<>(names, HCA.read(new Tree.Mapping(List.of(), location)), location));
  }

  private static long parseGuid(String text, Location location) {
    if (!GUID_FORMS.matcher(text).matches()) {
      throw location.error(
          Quotes.of(text)
              + " is not a GUID: write 0x and up to 16 hexadecimal digits, as in 0x0002c90300a1b2c0");
    }
    boolean prefixed = text.regionMatches(true, 0, "0x", 0, 2);
    return Long.parseUnsignedLong(prefixed ? text.substring(2) : text.replace(":", ""), 16);
  }
}
