package dev.weft.session.section;

import dev.weft.management.mad.perf.Counter;
import dev.weft.simulator.HostSoftware;
import dev.weft.simulator.Testbed;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.file.Fields;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code counters} section of a fabric file: what ports have counted before the run begins. */
public record CountersSection(SortedMap<PortRef, Map<Counter, Long>> byPort)
    implements HostSoftware {
  public static final String NAME = "counters";

  private static final Key<Located<String>> PORT =
      new Key<>("port", PortSelector.TYPE, "the ports that show these counts");
  private static final ValueType<Long> COUNT = ValueType.scalar("a count", CountersSection::count);
  private static final Map<Counter, Key<Long>> COUNTS =
      Stream.of(Counter.values())
          .collect(
              Collectors.toMap(
                  counter -> counter, CountersSection::key, (one, same) -> one, TreeMap::new));
  private static final Keys KEYS =
      Keys.of("a port's counters", PORT)
          .extend("a port's counters", COUNTS.values().toArray(Key<?>[]::new));

  public static final Key<List<Values>> KEY =
      new Key<>(
          NAME,
          ValueType.listOf(ValueType.mapping(KEYS)),
          "what ports have counted before the run begins");

  public static CountersSection read(Tree section, Topology topology) {
    PortSelector names = new PortSelector(topology);
    SortedMap<PortRef, Map<Counter, Long>> byPort = new TreeMap<>();
    for (Values entry : KEY.type().read(section)) {
      for (PortRef port : names.ports(entry.require(PORT))) {
        Map<Counter, Long> counts =
            byPort.computeIfAbsent(port, unseen -> new EnumMap<>(Counter.class));
        COUNTS.forEach(
            (counter, key) -> entry.get(key).ifPresent(count -> counts.put(counter, count)));
      }
    }
    return new CountersSection(byPort);
  }

  public Tree write(Topology topology) {
    List<Fields> entries = new ArrayList<>();
    byPort.forEach(
        (port, counts) -> {
          Fields entry = new Fields().put(PORT.name(), topology.name(port));
          counts.forEach((counter, count) -> entry.put(counter.toString(), count));
          entries.add(entry);
        });
    return Fields.tree(entries);
  }

  @Override
  public void install(Testbed testbed) {
    byPort.forEach((port, counts) -> counts.forEach(testbed.port(port).counters()::set));
  }

  private static Key<Long> key(Counter counter) {
    return new Key<>(counter.toString(), COUNT, "as perfquery shows it");
  }

  private static long count(String text, Location location) {
    if (!text.matches("\\d{1,18}")) {
      throw new InputException(
          location, "expected a count of up to 18 digits, but found " + Quotes.of(text));
    }
    return Long.parseLong(text);
  }
}
