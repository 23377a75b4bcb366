package dev.weft.topology.capture;

import dev.weft.topology.Firmware;
import dev.weft.topology.capture.CaptureFacts.Detail;
import dev.weft.topology.capture.CaptureFacts.Manager;
import dev.weft.topology.capture.CaptureFacts.PKey;
import dev.weft.topology.capture.CaptureFacts.Port;
import dev.weft.topology.capture.DbCsv.Row;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;

/** Reads the sections that a db_csv may lack: managers, P_Keys, counters and firmware. */
final class DbCsvDetails {
  private static final long DEFAULT_PREFIX = 0xfe80_0000_0000_0000L;
  private static final int NOT_ACTIVE = 0;
  private static final int MASTER = 3;

  /** The most that a fabric file takes. */
  private static final long MAX_COUNT = 999_999_999_999_999_999L;

  private static final List<String> COUNTERS =
      List.of(
          "SymbolErrorCounter",
          "LinkErrorRecoveryCounter",
          "LinkDownedCounter",
          "PortRcvErrors",
          "PortRcvRemotePhysicalErrors",
          "PortRcvSwitchRelayErrors",
          "PortXmitDiscards",
          "PortXmitConstraintErrors",
          "PortRcvConstraintErrors",
          "LocalLinkIntegrityErrors",
          "ExcessiveBufferOverrunErrors",
          "VL15Dropped",
          "PortXmitData",
          "PortRcvData",
          "PortXmitPkts",
          "PortRcvPkts",
          "PortXmitWait",
          "PortUnicastXmitPkts",
          "PortUnicastRcvPkts",
          "PortMulticastXmitPkts",
          "PortMulticastRcvPkts");

  private final DbCsv file;
  private final Map<Port, Row> ports;
  private final LongPredicate isSwitch;
  private final CaptureFacts facts;
  private final Consumer<String> warnings;
  private final Map<Long, Firmware> firmware = new HashMap<>();
  private final List<Location> unreadCounters = new ArrayList<>();
  private final Set<Long> basePort0 = new HashSet<>();

  DbCsvDetails(
      DbCsv file,
      Map<Port, Row> ports,
      LongPredicate isSwitch,
      CaptureFacts facts,
      Consumer<String> warnings) {
    this.file = file;
    this.ports = ports;
    this.isSwitch = isSwitch;
    this.facts = facts;
    this.warnings = warnings;
    read("SWITCHES", this::addSwitch, basePort0::clear);
    read("NODES_INFO", this::addFirmware, firmware::clear);
    read("SM_INFO", this::addManager, facts.managers::clear);
    read("PKEY", this::addKey, facts.keys::clear);
    read("AR_INFO", this::addAdaptive, facts.adaptiveSwitches::clear);
    read(
        "PM_INFO",
        this::addCounters,
        () -> {
          facts.counters.clear();
          facts.shown.remove(Detail.COUNTERS);
        });
    if (facts.shown.contains(Detail.COUNTERS) && !unreadCounters.isEmpty()) {
      warnings.accept(
          unreadCounters
              .get(0)
              .say(
                  "the counters of "
                      + Words.count(unreadCounters.size(), "port")
                      + " were not read, this one first, so errors there cannot show"));
    }
    if (!facts.managers.isEmpty()) {
      facts.shown.add(Detail.MANAGERS);
    }
    if (!facts.keys.isEmpty()) {
      facts.shown.add(Detail.P_KEYS);
    }
    commonest("GIDPrfx")
        .filter(prefix -> prefix != DEFAULT_PREFIX)
        .ifPresent(facts::setSubnetPrefix);
  }

  Firmware firmware(long guid) {
    return firmware.getOrDefault(guid, Firmware.UNKNOWN);
  }

  boolean hasEnhancedPort0(long guid) {
    return !basePort0.contains(guid);
  }

  /** The port that says it is master or, without one, the port that most others take for it. */
  Optional<Port> master() {
    return facts.managers.stream()
        .filter(Manager::isMaster)
        .map(Manager::port)
        .findFirst()
        .or(() -> commonest("MSMLID").flatMap(this::portWithLid));
  }

  private Optional<Port> portWithLid(long lid) {
    return ports.entrySet().stream()
        .filter(port -> port.getValue().number("LID", 0) == lid)
        .map(port -> endPort(port.getKey()))
        .findFirst();
  }

  /** Of the values that are set. */
  private Optional<Long> commonest(String column) {
    return ports.entrySet().stream()
        .filter(port -> endPort(port.getKey()).equals(port.getKey()))
        .map(port -> port.getValue().number(column, 0))
        .filter(value -> value != 0)
        .collect(Collectors.groupingBy(value -> value, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }

  /** The cabling is worth having without such a section, but half a section would mislead. */
  private void read(String section, Consumer<Row> reader, Runnable forget) {
    try {
      file.rows(section).forEach(reader);
    } catch (InputException damage) {
      forget.run();
      warnings.accept(damage.getMessage() + "; the " + section + " section is left out");
    }
  }

  private Port endPort(Port port) {
    return isSwitch.test(port.nodeGuid()) ? new Port(port.nodeGuid(), 0) : port;
  }

  private void addSwitch(Row row) {
    if (row.number("ENP0", 1) == 0) {
      basePort0.add(row.number("NodeGUID"));
    }
  }

  private void addAdaptive(Row row) {
    if (row.number("e", 0) != 0) {
      facts.adaptiveSwitches.add(row.number("NodeGUID"));
    }
  }

  /** Old devices have only the one-byte forms. */
  private void addFirmware(Row row) {
    String form = row.number("FWInfo_Extended_Major", 0) != 0 ? "FWInfo_Extended_" : "FWInfo_";
    String psid = row.has("FWInfo_PSID") ? row.text("FWInfo_PSID") : "";
    firmware.put(
        row.number("NodeGUID"),
        Firmware.reported(
            row.number(form + "Major", 0),
            row.number(form + "Minor", 0),
            row.number(form + "SubMinor", 0),
            psid.equals("UNKNOWN") ? "" : psid));
  }

  private void addManager(Row row) {
    Port port = endPort(row.port("NodeGUID", "PortNumber"));
    if (!ports.containsKey(port) && !isSwitch.test(port.nodeGuid())) {
      throw row.location().error("the port of this manager is not in PORTS");
    }
    int state = row.upTo("SmState", MASTER, NOT_ACTIVE);
    if (state != NOT_ACTIVE && facts.managers.stream().map(Manager::port).noneMatch(port::equals)) {
      OptionalInt priority =
          row.has("Priority") ? OptionalInt.of(row.within("Priority", 0, 15)) : OptionalInt.empty();
      facts.managers.add(new Manager(port, priority, state == MASTER));
    }
  }

  private void addKey(Row row) {
    int key = row.upTo("PKey", 0xFFFF, 0);
    int partition = key & 0x7FFF;
    if (partition != 0) {
      boolean isFull = key != partition || row.within("Membership", 0, 1) == 1;
      boolean isFirst = row.number("BlockNum", 0) == 0 && row.number("Index", 1) == 0;
      facts
          .keys
          .computeIfAbsent(row.port("NodeGUID", "LocalPortNum"), port -> new ArrayList<>())
          .add(new PKey(partition, isFull, isFirst));
    }
  }

  /** A narrow counter sticks at its largest value, so the greatest of its forms is the count. */
  private void addCounters(Row row) {
    Map<String, Long> counts = new LinkedHashMap<>();
    boolean isRead = false;
    for (String name : COUNTERS) {
      long count =
          Math.max(
              row.number(name, -1),
              Math.max(row.number(name + "Ext", -1), row.number(name + "Extended", -1)));
      if (count >= 0) {
        facts.shown.add(Detail.COUNTERS);
        isRead = true;
      }
      if (count > 0) {
        counts.put(name, Math.min(count, MAX_COUNT));
      }
    }
    if (!isRead) {
      unreadCounters.add(row.location());
    }
    if (!counts.isEmpty()) {
      facts.counters.put(row.port("NodeGUID", "PortNumber"), counts);
    }
  }
}
