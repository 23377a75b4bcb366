package dev.weft.session.section;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.simulator.HostSoftware;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.ipoib.InterfaceSettings;
import dev.weft.simulator.host.ipoib.wire.IpAddress;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.hostlist.Hostlist;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code ipoib} section of a fabric file: the interfaces of its hosts. */
public final class IpoibSection implements HostSoftware {
  public static final String NAME = "ipoib";

  private static final Pattern WITH_PREFIX = Pattern.compile("(.*?)\\s*/\\s*([89]|[12]\\d|30)");

  private static final Key<Located<String>> HOSTS =
      new Key<>("hosts", PortSelector.TYPE, "hosts, their adapters or their ports");
  private static final Key<Located<String>> ADDRESS =
      new Key<>(
          "address",
          PortSelector.TYPE,
          "the first one's address and the prefix length, such as 10.0.0.1/16");
  private static final Key<Integer> PARTITION =
      new Key<>("pkey", ValueType.integer(1, 0xFFFF), "the partition; the default is 0x7fff");
  private static final Key<Boolean> GRH =
      new Key<>("grh", ValueType.bool(), "whether unicasts carry a global route header");
  private static final Keys KEYS = Keys.of("an IPoIB interface", HOSTS, ADDRESS, PARTITION, GRH);

  public static final Key<List<Values>> KEY =
      new Key<>(NAME, ValueType.listOf(ValueType.mapping(KEYS)), "the hosts' IPoIB interfaces");

  private final PortSelector names;
  private final Map<IpAddress, InterfaceSettings> byAddress = new LinkedHashMap<>();
  private final Map<PortRef, List<InterfaceSettings>> byPort = new HashMap<>();

  private IpoibSection(Topology topology) {
    names = new PortSelector(topology);
  }

  public static IpoibSection read(Tree section, Topology topology) {
    IpoibSection read = new IpoibSection(topology);
    Set<PortRef> cabled =
        topology.links().stream()
            .flatMap(link -> Stream.of(link.a(), link.b()))
            .collect(Collectors.toSet());
    for (Values entry : KEY.type().read(section)) {
      read.addEntry(entry, read.ports(entry.require(HOSTS), cabled));
    }
    return read;
  }

  public static IpAddress address(String text, Location location) {
    return IpAddress.parse(text.strip())
        .orElseThrow(
            () ->
                new InputException(
                    location, Quotes.of(text) + " is not an IPv4 address such as 10.0.0.1"));
  }

  /** Whether a step gives addresses there, and not the names of hosts. */
  public static boolean isAddresses(String text) {
    return text.matches("\\s*\\d+\\.[-\\d.,\\[\\]/\\s]*");
  }

  public static List<IpAddress> addresses(Located<String> text) {
    return Hostlist.expand(text.value().strip(), text.location()).stream()
        .distinct()
        .map(one -> address(one, text.location()))
        .toList();
  }

  public List<InterfaceSettings> all() {
    return List.copyOf(byAddress.values());
  }

  /**
   * The interfaces that have these addresses, one to a list, or those of each host that is named.
   */
  public List<List<InterfaceSettings>> named(Located<String> text) {
    Location at = text.location();
    if (isAddresses(text.value())) {
      return addresses(text).stream().map(address -> List.of(owner(address, at))).toList();
    }
    List<List<InterfaceSettings>> found = new ArrayList<>();
    for (List<PortRef> ports : portsByName(text)) {
      found.add(
          ports.stream().flatMap(port -> byPort.getOrDefault(port, List.of()).stream()).toList());
      if (found.get(found.size() - 1).isEmpty()) {
        throw new InputException(at, names.of(ports.get(0)) + " has no IPoIB interface");
      }
    }
    return found;
  }

  @Override
  public void install(Testbed testbed) {
    byAddress.values().forEach(testbed.ipoib()::add);
  }

  private InterfaceSettings owner(IpAddress address, Location at) {
    return Optional.ofNullable(byAddress.get(address))
        .orElseThrow(() -> new InputException(at, "no interface has the address " + address));
  }

  /** Of a host or an adapter, the first port that has a cable. */
  private List<PortRef> ports(Located<String> hosts, Set<PortRef> cabled) {
    return portsByName(hosts).stream()
        .map(ports -> ports.stream().filter(cabled::contains).findFirst().orElse(ports.get(0)))
        .toList();
  }

  /** One list for each host, adapter or port, whichever the text names. */
  private Collection<List<PortRef>> portsByName(Located<String> text) {
    Map<String, List<PortRef>> groups = new LinkedHashMap<>();
    names.parts(text).forEach(part -> group(part, groups));
    return groups.values();
  }

  private void group(Located<String> text, Map<String, List<PortRef>> groups) {
    for (PortRef port : names.ports(text)) {
      Node node = names.topology().node(port);
      if (node.isSwitch()) {
        throw new InputException(
            text.location(), node.name() + " is a switch, and only hosts have IPoIB interfaces");
      }
      String name =
          (text.value().contains("/") ? node.name() : node.host())
              + (PortSelector.hasPortNumbers(text) ? ":" + port.port() : "");
      List<PortRef> group = groups.computeIfAbsent(name, unseen -> new ArrayList<>());
      if (!group.contains(port)) {
        group.add(port);
      }
    }
  }

  private void addEntry(Values entry, List<PortRef> ports) {
    Location at = entry.location(ADDRESS);
    String text = entry.require(ADDRESS).value().strip();
    Matcher form = WITH_PREFIX.matcher(text);
    if (!form.matches()) {
      throw new InputException(
          at,
          Quotes.of(text)
              + " is not an address with a prefix length from 8 to 30, such as 10.0.0.1/16");
    }
    List<IpAddress> listed =
        Hostlist.expand(form.group(1), at).stream().map(one -> address(one, at)).toList();
    if (listed.size() != 1 && listed.size() != ports.size()) {
      throw new InputException(
          at, "there are " + listed.size() + " addresses for " + Words.count(ports.size(), "port"));
    }
    int partition = PartitionKeys.partition(entry.get(PARTITION).orElse(PartitionKeys.DEFAULT));
    if (partition == 0) {
      throw new InputException(entry.location(PARTITION), "0x8000 is no partition");
    }
    for (int i = 0; i < ports.size(); i++) {
      IpAddress address =
          listed.size() > 1 ? listed.get(i) : new IpAddress(listed.get(0).bits() + i);
      add(
          new InterfaceSettings(
              ports.get(i),
              partition,
              address,
              Integer.parseInt(form.group(2)),
              entry.get(GRH).orElse(false)),
          at);
    }
  }

  private void add(InterfaceSettings added, Location at) {
    String port = names.of(added.port());
    int firstByte = added.address().bits() >>> 24;
    if (!added.reaches(added.address()) || firstByte == 0 || firstByte == 127 || firstByte >= 224) {
      throw new InputException(
          at,
          "%s would get %s/%s, which is not an address for a host"
              .formatted(port, added.address(), added.prefixLength()));
    }
    InterfaceSettings owner = byAddress.putIfAbsent(added.address(), added);
    if (owner != null) {
      throw new InputException(
          at,
          "%s would get %s, which %s has".formatted(port, added.address(), names.of(owner.port())));
    }
    List<InterfaceSettings> onPort =
        byPort.computeIfAbsent(added.port(), unseen -> new ArrayList<>(1));
    if (onPort.stream().anyMatch(other -> other.partition() == added.partition())) {
      throw new InputException(
          at, "%s already has an interface in partition 0x%04x".formatted(port, added.partition()));
    }
    onPort.add(added);
  }
}
