package dev.weft.management.srp;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One entry of a mapping.
 *
 * @param from local ports as {@code [HOST/]HCA[:PORT]}; none means all
 * @param to target ports by name or port GUID; none means all
 */
public record MappingRule(
    boolean isOneToOne,
    List<String> from,
    List<String> to,
    OptionalInt pkey,
    Map<TargetOption, Long> options,
    Location location) {
  private static final String ONE_TO_ONE = "one-to-one";
  private static final ValueType<Boolean> PAIRING =
      ValueType.oneOf(List.of(ONE_TO_ONE, "all")).map(ONE_TO_ONE::equals);
  private static final ValueType<List<String>> NAMES =
      ValueType.listOf(ValueType.text().map(String::strip));

  private static final Key<Boolean> PATHS =
      new Key<>("paths", PAIRING, "one target port for each local port, or all of them");
  private static final Key<List<String>> FROM =
      new Key<>("from", NAMES, "local ports, as [HOST/]HCA[:PORT]");
  private static final Key<List<String>> TO =
      new Key<>("to", NAMES, "target ports, as HOST[/HCA][:PORT] or by port GUID");
  private static final Key<Integer> PKEY =
      new Key<>("pkey", ValueType.integer(1, PartitionKeys.DEFAULT), "the partition to connect in");
  private static final Map<TargetOption, Key<Long>> OPTIONS = optionKeys();
  private static final Keys KEYS =
      Keys.of("a mapping", PATHS, FROM, TO, PKEY)
          .extend("a mapping", OPTIONS.values().toArray(Key<?>[]::new));
  private static final Pattern GUID = Pattern.compile("(?:0[xX])?(\\p{XDigit}{16})");

  static final ValueType<MappingRule> TYPE =
      ValueType.either(
          ValueType.located(PAIRING)
              .map(
                  word ->
                      new MappingRule(
                          word.value(),
                          List.of(),
                          List.of(),
                          OptionalInt.empty(),
                          Map.of(),
                          word.location())),
          ValueType.mapping(KEYS).map(MappingRule::of));

  /** The hosts that {@code from} names. */
  public List<String> hosts() {
    return from.stream()
        .filter(name -> name.contains("/"))
        .map(name -> name.substring(0, name.indexOf('/')))
        .toList();
  }

  /** The names in {@code from} that are about this host, each with the host in front. */
  List<String> fromOn(String host) {
    return from.isEmpty()
        ? List.of(host)
        : from.stream()
            .map(name -> name.contains("/") ? name : host + "/" + name)
            .filter(name -> name.startsWith(host + "/"))
            .toList();
  }

  boolean isInPartition(SrpTarget target) {
    return pkey.isEmpty()
        || PartitionKeys.partition(pkey.getAsInt())
            == PartitionKeys.partition(target.request().pkey());
  }

  static boolean names(String name, SrpTarget target) {
    if (target.port().answersTo(name)) {
      return true;
    }
    Matcher guid = GUID.matcher(name);
    return guid.matches() && HexFormat.fromHexDigitsToLong(guid.group(1)) == target.portGuid();
  }

  private static MappingRule of(Values values) {
    if (!values.has(PATHS) && !values.has(FROM) && !values.has(TO)) {
      throw new InputException(values.location(), "a mapping needs 'paths', 'from' or 'to'");
    }
    for (Key<List<String>> key : List.of(FROM, TO)) {
      if (values.get(key).filter(List::isEmpty).isPresent()) {
        throw new InputException(
            values.location(key), "'" + key.name() + "' names no port; leave it out to mean all");
      }
    }
    Map<TargetOption, Long> options = new EnumMap<>(TargetOption.class);
    OPTIONS.forEach(
        (option, key) -> values.get(key).ifPresent(value -> options.put(option, value)));
    return new MappingRule(
        values.get(PATHS).orElse(false),
        values.get(FROM).orElse(List.of()),
        values.get(TO).orElse(List.of()),
        values.get(PKEY).map(OptionalInt::of).orElse(OptionalInt.empty()),
        options,
        values.location());
  }

  private static Map<TargetOption, Key<Long>> optionKeys() {
    Map<TargetOption, Key<Long>> keys = new EnumMap<>(TargetOption.class);
    for (TargetOption option : TargetOption.values()) {
      keys.put(
          option,
          new Key<>(option.key(), ValueType.scalar("a number", option::parse), option.help()));
    }
    return keys;
  }
}
