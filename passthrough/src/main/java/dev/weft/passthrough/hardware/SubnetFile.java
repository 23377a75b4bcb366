package dev.weft.passthrough.hardware;

import dev.weft.management.discovery.PKeyTableReader;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.sm.SubnetMemory;
import dev.weft.management.takeover.SaState;
import dev.weft.topology.file.Fields;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.output.OutputFiles;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Named;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import dev.weft.topology.yaml.YamlParser;
import dev.weft.topology.yaml.YamlPrinter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** The file beside the LID state in which a manager keeps its {@link SubnetMemory}. */
public final class SubnetFile {
  private static final int CURRENT_VERSION = 1;
  private static final HexFormat HEX = HexFormat.of();

  private static final Key<Integer> VERSION =
      new Key<>("version", ValueType.integer(1, CURRENT_VERSION), "of this format");
  private static final Key<byte[]> PREFIX =
      new Key<>("subnet_prefix", bytes(length -> length == Long.BYTES), "of every GID");
  private static final Key<Boolean> QOS = new Key<>("qos", ValueType.bool(), "whether it is on");
  private static final Key<List<byte[]>> GROUPS =
      new Key<>(
          "groups",
          ValueType.listOf(bytes(length -> length == McMemberRecord.TYPE.bytes())),
          "an MCMemberRecord for each");
  private static final Key<List<Named<Integer>>> LEVELS =
      new Key<>("path_sl", ValueType.named("partitions", ValueType.integer(0, 15)), "by partition");
  private static final Key<List<Named<byte[]>>> P_KEYS =
      new Key<>(
          "p_keys", ValueType.named("ports", bytes(length -> length % 2 == 0)), "by port GUID");
  private static final Keys KEYS =
      Keys.of("a saved subnet", VERSION, PREFIX, QOS, GROUPS, LEVELS, P_KEYS);

  private SubnetFile() {}

  public static Path beside(Path lidState) {
    return Path.of(lidState + ".subnet");
  }

  /** If the disk fails later, the fabric matters more, and {@code warn} is told. */
  public static SubnetMemory open(Path file, Consumer<String> warn) {
    return new SubnetMemory(
        Optional.of(file).filter(Files::exists).map(saved -> read(saved, warn)),
        served -> {
          try {
            OutputFiles.write(Map.of(file, out -> YamlPrinter.print(tree(served), out)));
          } catch (IOException | InputException e) {
            warn.accept("cannot save the groups and P_Keys: " + e.getMessage());
          }
        });
  }

  private static SubnetMemory.Saved read(Path file, Consumer<String> warn) {
    Values values = KEYS.read(YamlParser.parse(TextFile.read(file, warn), file.toString()));
    Map<Gid, Struct> groups = new LinkedHashMap<>();
    for (byte[] bytes : values.require(GROUPS)) {
      Struct record = new Struct(bytes, 0, bytes.length);
      groups.put(Gid.read(McMemberRecord.MGID.in(record)), record);
    }
    Map<Integer, Integer> levels = new HashMap<>();
    values.require(LEVELS).forEach(level -> levels.put((int) number(level), level.value()));
    Map<Long, char[]> keys = new HashMap<>();
    values
        .require(P_KEYS)
        .forEach(
            port ->
                keys.put(
                    number(port),
                    ByteBuffer.wrap(port.value()).asCharBuffer().toString().toCharArray()));
    return new SubnetMemory.Saved(
        ByteBuffer.wrap(values.require(PREFIX)).getLong(),
        SaState.of(groups, levels, values.require(QOS)),
        keys);
  }

  private static Tree tree(SubnetMemory.Saved served) {
    SaState sa = served.sa();
    Fields levels = new Fields();
    sa.partitions()
        .forEach(
            number ->
                levels.put(HEX.toHexDigits(number.shortValue()), sa.pathLevel(number).orElse(0)));
    Fields keys = new Fields();
    new TreeMap<>(served.keys())
        .forEach(
            (guid, table) ->
                keys.put(
                    HEX.toHexDigits(guid),
                    PKeyTableReader.entries(table)
                        .mapToObj(key -> HEX.toHexDigits((short) key))
                        .collect(Collectors.joining(" "))));
    return new Fields()
        .put(VERSION.name(), CURRENT_VERSION)
        .put(PREFIX.name(), HEX.toHexDigits(served.gidPrefix()))
        .put(QOS.name(), sa.hasQos())
        .put(
            GROUPS.name(),
            sa.groups().values().stream().map(group -> HEX.formatHex(group.toByteArray())).toList())
        .put(LEVELS.name(), levels)
        .put(P_KEYS.name(), keys)
        .toTree();
  }

  private static ValueType<byte[]> bytes(IntPredicate isLength) {
    return ValueType.scalar(
        "hexadecimal digits",
        (text, location) -> {
          String digits = text.replace(" ", "");
          if (digits.length() % 2 != 0
              || !digits.matches("\\p{XDigit}*")
              || !isLength.test(digits.length() / 2)) {
            throw damage(location);
          }
          return HEX.parseHex(digits);
        });
  }

  private static long number(Named<?> entry) {
    if (!entry.name().matches("\\p{XDigit}{1,16}")) {
      throw damage(entry.location());
    }
    return HexFormat.fromHexDigitsToLong(entry.name());
  }

  private static InputException damage(Location location) {
    return new InputException(
        location,
        "this line is damaged; without the file, weft learns what it can from the fabric");
  }
}
