package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import dev.weft.topology.Guids;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A served fabric that stock OpenSM runs, with hosts at work, and weft on another host. */
final class OpenSmSite implements AutoCloseable {
  /** The lower GUID makes OpenSM hand over to a weft that has no file. */
  private static final String FABRIC =
      """
      switches:
        leaf1: {ports: 8}
        leaf2: {ports: 8, enhanced_port0: false}
        spine[1-2]: {ports: 4}
      hosts:
        theirs: {guid: 0x200}
        ours: {guid: 0x100}
        h1: {guid: 0x310}
        h2: {guid: 0x320}
        array: {guid: 0x400}
      links:
        - theirs,h1 -- leaf1:[1-2]
        - ours,h2,array -- leaf2:[1-3]
        - leaf1:[7-8] -- spine[1-2]:1
        - leaf2:[7-8] -- spine[1-2]:2
      ipoib: [{hosts: "h[1-2],array", address: 10.0.0.1/24, pkey: %s}]
      srp: {targets: [{port: array, luns: [1GiB]}]}
      """;

  private static final String SETTINGS =
      """
      sweep_interval 1
      sminfo_polling_timeout 100
      transaction_timeout 100
      subnet_timeout 12
      """;
  private static final List<String> HOSTS = List.of("h1", "h2", "array");
  private static final Pattern SHOWN =
      Pattern.compile(
          "\\s*(?i:[sd]gid|[sd]lid|pkey|sl|mtu|rate|pkt_life|mgid|mlid|qkey|tclass|flowlabel)\\.+\\S+");

  final ServedFabric fabric;
  final Daemon openSm;
  private final Queue<String> sets = new ConcurrentLinkedQueue<>();
  private int loads;

  /** The hosts have IPoIB in the partition {@code pkey}. */
  OpenSmSite(Path folder, String partitions, String settings, String pkey) throws IOException {
    fabric =
        new ServedFabric(
            Files.writeString(folder.resolve("site.yaml"), FABRIC.formatted(pkey)),
            folder,
            "--no-sm");
    Path conf = Files.writeString(folder.resolve("partitions.conf"), partitions);
    Path options = Files.writeString(folder.resolve("opensm.conf"), SETTINGS + settings + "\n");
    openSm = fabric.openSm("-F", options, "-P", conf);
    fabric.ask(
        testbed -> {
          PortRef ours = port("ours");
          testbed.watchSets((from, set) -> noteSet(testbed, ours, from, set));
          return ours;
        });
    awaitHosts();
    fabric.play(
        "srp_connect: h1\nwithin: 30s, expect: {disks: \">= 1\", from: h1, state: running}");
  }

  Command weft(Object... arguments) {
    return fabric.weft(arguments).env("SIM_HOST", "ours");
  }

  JsonNode dryRun(Object... file) throws IOException {
    Object[] words =
        Stream.concat(Stream.of("run", "--hardware", "--json"), Stream.of(file)).toArray();
    return Weft.json(weft(words).run().outOrFail()).get("would_change");
  }

  /** Those that weft's host has sent since the last call, as GUID, attribute and modifier. */
  List<String> takeSets() {
    List<String> taken = new ArrayList<>(sets);
    sets.clear();
    return taken;
  }

  static List<String> setsListed(JsonNode dryRun) {
    List<String> listed = new ArrayList<>();
    for (JsonNode set : dryRun.get("sets")) {
      listed.add(
          set.get("port_guid").asText()
              + " "
              + set.get("attribute").asText()
              + " "
              + set.get("modifier").asLong());
    }
    return listed;
  }

  /** Runs verified I/O for as long as some work takes, and requires that none fails. */
  void underLoad(Work work) throws IOException {
    String name = "load" + ++loads;
    AtomicBoolean isOver = new AtomicBoolean();
    CompletableFuture<Void> load =
        CompletableFuture.runAsync(
            () -> {
              do {
                fabric.playAs(
                    name,
                    """
                    io: {name: %s, from: h1, duration: 200ms, think_time: 5ms, depth: 2, span: 1MiB, verify: true}
                    within: 30s, expect: {io: %1$s, completed: true, corrupt: 0}
                    """
                        .formatted(name));
              } while (!isOver.get());
            },
            task -> new Thread(task).start());
    try {
      work.run();
    } finally {
      isOver.set(true);
      load.join();
    }
  }

  interface Work {
    void run() throws IOException;
  }

  /** Waits until this host's manager is master, and every host has joined its group and pings. */
  void awaitMaster(String host) {
    int lid = fabric.ask(testbed -> testbed.port(port(host)).info().get(PortInfo.LID));
    long key = fabric.ask(testbed -> testbed.port(port("h1")).info().getLong(PortInfo.M_KEY));
    for (String asker : HOSTS) {
      fabric.play(
          "within: 60s, expect: {attribute: PortInfo, port: %s, from: %1$s, m_key: 0x%x, fields: {SMLid: %d}}"
              .formatted(asker, key, lid));
    }
    fabric.play("within: 60s, expect: {record: NodeRecord, from: h1}");
    awaitHosts();
  }

  /** What hosts can see: their ports' addresses and keys, and the SA's groups and paths. */
  List<String> hostView() {
    List<String> view = new ArrayList<>();
    for (String host : HOSTS) {
      view.add(host + " " + fabric.ask(testbed -> describe(testbed.port(port(host)))));
      for (String query : List.of("pkeys", "sl2vl", "vlarb")) {
        view.add(host + " " + smpquery(host, query).replaceAll("\\s+(\\d+:( 0x0000)+\\s+)*", " "));
      }
    }
    view.addAll(records("MCMR"));
    view.addAll(records("PR", "--slid", lid("h1"), "--dlid", lid("array")));
    return view;
  }

  /** Every switch's unicast routes. */
  List<List<Integer>> routes() {
    return fabric.ask(
        testbed ->
            Stream.of("leaf1", "leaf2", "spine1", "spine2")
                .map(name -> testbed.device(port(name).node()).crossbar())
                .map(crossbar -> IntStream.range(1, 64).map(crossbar::outputPort).boxed().toList())
                .toList());
  }

  @Override
  public void close() throws IOException {
    try (fabric) {
      openSm.close();
    }
  }

  private void awaitHosts() {
    fabric.play(
        """
        within: 60s, expect: {interface: "h[1-2],array", up: true}
        ping: {name: p, from: h1, to: array, count: 30, interval: 100ms}, may_fail: true
        within: 10s, expect: {ping: p, answered: ">= 1"}
        """);
  }

  private String smpquery(String host, String query) {
    long key = fabric.ask(testbed -> testbed.port(port(host)).info().getLong(PortInfo.M_KEY));
    return fabric
        .tool("smpquery", "-y", key, "-D", query, 0)
        .env("SIM_HOST", host)
        .run()
        .outOrFail();
  }

  private List<String> records(Object... query) {
    List<String> records =
        Stream.of(
                fabric
                    .tool("saquery", query)
                    .env("SIM_HOST", "h1")
                    .run()
                    .outOrFail()
                    .split("dump:"))
            .map(
                record ->
                    record.lines().filter(SHOWN.asMatchPredicate()).map(String::strip).toList())
            .filter(fields -> !fields.isEmpty())
            .map(Object::toString)
            .sorted()
            .toList();
    assertThat(records).as("%s", List.of(query)).isNotEmpty();
    return records;
  }

  private static List<Long> describe(Port port) {
    return Stream.of(
            PortInfo.LID,
            PortInfo.LMC,
            PortInfo.GID_PREFIX,
            PortInfo.SM_SL,
            PortInfo.SUBNET_TIMEOUT,
            PortInfo.NEIGHBOR_MTU,
            PortInfo.OPERATIONAL_VLS,
            PortInfo.M_KEY,
            PortInfo.M_KEY_PROTECTION)
        .map(port.info()::getLong)
        .toList();
  }

  private int lid(String host) {
    return fabric.ask(testbed -> testbed.port(port(host)).info().get(PortInfo.LID));
  }

  private PortRef port(String name) {
    return PortFinder.find(fabric.topology(), name, Location.of("test"));
  }

  /** Follows the Set's directed route to the port that it is for. */
  private void noteSet(Testbed testbed, PortRef ours, PortRef from, Mad set) {
    if (!from.equals(ours) || !Smp.isDirected(set)) {
      return;
    }
    PortRef at = from;
    for (int hop = 1; hop <= Smp.hopCount(set); hop++) {
      at =
          testbed.cabling().beyond(new PortRef(at.node(), Smp.initialPath(set, hop))).orElseThrow();
    }
    Attribute attribute =
        Stream.of(Attribute.values())
            .filter(each -> each.id() == set.get(Mad.ATTRIBUTE))
            .findFirst()
            .orElseThrow();
    sets.add(
        Guids.format(fabric.topology().node(at).endPort(at.port()).guid())
            + " "
            + attribute
            + " "
            + set.getLong(Mad.MODIFIER));
  }
}
