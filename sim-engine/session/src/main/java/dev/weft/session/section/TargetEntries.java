package dev.weft.session.section;

import dev.weft.management.mad.dm.IoControllerProfile;
import dev.weft.simulator.host.scsi.Luns;
import dev.weft.simulator.host.scsi.Volume;
import dev.weft.simulator.host.srp.iu.Iu;
import dev.weft.simulator.host.srp.iu.LoginRequest;
import dev.weft.simulator.host.srp.targets.AccessList;
import dev.weft.simulator.host.srp.targets.TargetPort;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Durations;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Named;
import dev.weft.topology.tree.Sizes;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The targets of the {@code srp} section. An entry puts one service on each port that it names. */
final class TargetEntries {
  /** Slots and service entries are both counted in one byte. */
  private static final int MOST_ON_A_PORT = 255;

  /** What Linux asks for by default: room for 8 KiB of immediate data, even where there is none. */
  private static final int USUAL_REQUEST_BYTES = 8260;

  private static final int MOST_TRANSFER_BYTES = 16 << 20;
  private static final Pattern HEXADECIMAL =
      Pattern.compile("0[xX]\\p{XDigit}{1,16}|\\p{XDigit}{16}");
  private static final ValueType<Long> IDENTIFIER =
      ValueType.scalar("an identifier", TargetEntries::identifier);

  static final Key<Located<String>> PORT =
      new Key<>(
          "port", PortSelector.TYPE, "the ports that offer it; a host stands for all its ports");
  static final Key<Tree> LUNS =
      new Key<>(
          "luns",
          ValueType.tree(),
          "sizes or volumes: a list from LUN 0, or a mapping from numbers");
  private static final Key<List<Located<String>>> ALLOW =
      new Key<>(
          "allow",
          ValueType.listOf(PortSelector.ONE),
          "the hosts, ports, port GUIDs, GIDs or initiator ids that may log in");
  static final Key<Long> CONTROLLER =
      new Key<>("ioc_guid", IDENTIFIER, "the controller; the default is the adapter's GUID");
  static final Key<Long> EXTENSION =
      new Key<>("id_ext", IDENTIFIER, "the service's name; the default is the port's GUID");

  /**
   * Wireshark takes a connection to any service id with this bit for SDP, and then calls it
   * malformed.
   */
  private static final long SDP_BIT = 0x1_0000;

  static final Key<Long> SERVICE_ID =
      new Key<>("service_id", IDENTIFIER, "what initiators connect to");
  static final Key<Integer> IO_CLASS =
      new Key<>(
          "io_class",
          ValueType.oneOf(List.of("0x0100", "0xff00")).map(Integer::decode),
          "the revision of SRP");
  static final Key<String> DESCRIPTION =
      new Key<>("description", ValueType.text(), "what the controller calls itself");
  private static final Key<Integer> QUEUE_DEPTH =
      new Key<>("queue_depth", ValueType.integer(2, 0xFFFF), "the request limit of a channel");
  private static final Key<Duration> SERVICE_TIME =
      new Key<>(
          "service_time",
          Durations.between(Duration.ZERO, Duration.ofHours(1)),
          "how long a command takes");
  private static final Key<Long> MAX_REQUEST =
      new Key<>(
          "max_request",
          Sizes.between(LoginRequest.BYTES, 1 << 16),
          "the longest information unit that it takes");
  private static final Key<Long> MAX_TRANSFER =
      new Key<>(
          "max_transfer", Sizes.between(4096, MOST_TRANSFER_BYTES), "the most data in one command");
  private static final Key<Integer> MAX_CHANNELS =
      new Key<>(
          "max_channels",
          ValueType.integer(1, 1024),
          "how many channels an initiator port may have");
  private static final Key<Boolean> INDIRECT =
      new Key<>("indirect", ValueType.bool(), "whether it takes indirect descriptors");

  static final Keys KEYS =
      Keys.of(
          "a target",
          PORT,
          LUNS,
          ALLOW,
          CONTROLLER,
          EXTENSION,
          SERVICE_ID,
          IO_CLASS,
          DESCRIPTION,
          QUEUE_DEPTH,
          SERVICE_TIME,
          MAX_REQUEST,
          MAX_TRANSFER,
          MAX_CHANNELS,
          INDIRECT);

  private final PortSelector names;
  private final VolumeEntries volumes;
  private final AccessLists accessLists;
  private final Map<PortRef, List<TargetPort>> byPort = new LinkedHashMap<>();

  TargetEntries(List<Values> entries, PortSelector names, VolumeEntries volumes) {
    this.names = names;
    this.volumes = volumes;
    accessLists = new AccessLists(names);
    entries.forEach(this::read);
  }

  /** The service id of an entry with neither {@link #SERVICE_ID} nor {@link #EXTENSION}. */
  static long usualServiceId(long portGuid) {
    return portGuid & ~SDP_BIT;
  }

  List<TargetPort> all() {
    return byPort.values().stream().flatMap(List::stream).toList();
  }

  List<String> warnings() {
    return accessLists.warnings();
  }

  private void read(Values entry) {
    Optional<AccessList> allowed = entry.get(ALLOW).map(accessLists::read);
    TargetPort.Limits limits =
        new TargetPort.Limits(
            entry.get(QUEUE_DEPTH).orElse(128),
            entry.get(SERVICE_TIME).map(Duration::toNanos).orElse(20_000L),
            entry.get(MAX_REQUEST).map(Math::toIntExact).orElse(USUAL_REQUEST_BYTES),
            entry.get(MAX_TRANSFER).map(Math::toIntExact).orElse(MOST_TRANSFER_BYTES),
            entry.get(MAX_CHANNELS).orElse(16),
            entry.get(INDIRECT).orElse(true) ? Iu.DIRECT | Iu.INDIRECT : Iu.DIRECT);
    Map<String, SortedMap<Integer, Volume>> lunsByHost = new HashMap<>();
    for (PortRef port : names.hostPorts(entry.require(PORT))) {
      Node adapter = names.topology().node(port);
      long extension = entry.get(EXTENSION).orElse(guid(port));
      add(
          new TargetPort(
              port,
              entry.get(CONTROLLER).orElse(adapter.guid()),
              extension,
              entry
                  .get(SERVICE_ID)
                  .or(() -> entry.get(EXTENSION))
                  .orElse(usualServiceId(guid(port))),
              entry.get(IO_CLASS).orElse(IoControllerProfile.SRP_IO_CLASS),
              entry.get(DESCRIPTION).orElse(adapter.host() + " SRP target"),
              lunsByHost.computeIfAbsent(adapter.host(), host -> luns(entry.require(LUNS), host)),
              allowed,
              limits),
          entry.location());
    }
  }

  private void add(TargetPort targetPort, Location location) {
    List<TargetPort> others =
        byPort.computeIfAbsent(targetPort.port(), unseen -> new ArrayList<>());
    String port = names.of(targetPort.port());
    for (TargetPort other : others) {
      if (other.controllerGuid() == targetPort.controllerGuid()
          && other.idExtension() == targetPort.idExtension()) {
        throw new InputException(
            location,
            port + " already has this target; give a further one its own id_ext or ioc_guid");
      }
      if (other.controllerGuid() == targetPort.controllerGuid()
          && other.ioClass() != targetPort.ioClass()) {
        throw new InputException(
            location,
            "the controller on "
                + port
                + " already has another io_class; give this target its own ioc_guid");
      }
    }
    if (others.size() == MOST_ON_A_PORT) {
      throw new InputException(location, port + " has more than the limit of 255 targets");
    }
    others.add(targetPort);
  }

  private SortedMap<Integer, Volume> luns(Tree tree, String host) {
    SortedMap<Integer, Volume> luns = new TreeMap<>();
    if (tree instanceof Tree.Mapping) {
      for (Named<Located<String>> lun : ValueType.named("the LUNs", PortSelector.ONE).read(tree)) {
        map(
            luns,
            ValueType.integer(0, Luns.HIGHEST).read(new Tree.Scalar(lun.name(), lun.location())),
            lun.value(),
            host);
      }
    } else {
      ValueType.listOf(PortSelector.ONE)
          .read(tree)
          .forEach(lun -> map(luns, luns.size(), lun, host));
    }
    return luns;
  }

  private void map(SortedMap<Integer, Volume> luns, int first, Located<String> value, String host) {
    int lun = first;
    for (Volume volume : volumes.resolve(value, host)) {
      if (lun > Luns.HIGHEST) {
        throw new InputException(value.location(), "the highest LUN is " + Luns.HIGHEST);
      }
      if (luns.put(lun, volume) != null) {
        throw new InputException(value.location(), "LUN " + lun + " is given twice");
      }
      lun++;
    }
  }

  private long guid(PortRef port) {
    return names.topology().node(port).endPort(port.port()).guid();
  }

  /** All 16 digits need no prefix, which is how ibsrpdm prints them. */
  private static long identifier(String text, Location location) {
    if (!HEXADECIMAL.matcher(text).matches()) {
      throw new InputException(
          location,
          Quotes.of(text) + " is not an identifier: write 0x and up to 16 hexadecimal digits");
    }
    return HexFormat.fromHexDigitsToLong(text.replaceFirst("^0[xX]", ""));
  }
}
