package dev.weft.management.srp;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.dm.IoControllerProfile;
import dev.weft.management.mad.sa.Gid;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.input.Spelling;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.ToLongBiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A request to connect to a target, as written to Linux's {@code add_target} file. It holds only
 * numbers, so nothing that a fabric says can add a key to its text.
 */
public record AddTarget(
    long idExt, long iocGuid, Gid dgid, int pkey, long serviceId, Map<TargetOption, Long> options) {
  private static final List<String> REQUIRED =
      List.of("id_ext", "ioc_guid", "dgid", "pkey", "service_id");
  private static final List<String> KEYS =
      Stream.concat(REQUIRED.stream(), Stream.of(TargetOption.values()).map(TargetOption::key))
          .toList();
  private static final Pattern GID = Pattern.compile("\\p{XDigit}{32}");
  private static final HexFormat HEX = HexFormat.of();

  /** What sysfs takes in one write. */
  private static final int MAX_CHARACTERS = 4096;

  public AddTarget {
    options = Map.copyOf(options);
  }

  /** Keys come in any order, between commas or line ends. Of a repeated key the last counts. */
  public static AddTarget parse(String text, Location location) {
    if (text.length() > MAX_CHARACTERS) {
      throw new InputException(
          location, "an add_target string has at most " + MAX_CHARACTERS + " characters");
    }
    Map<String, String> given = new HashMap<>();
    Map<TargetOption, Long> options = new EnumMap<>(TargetOption.class);
    for (String item : text.split("[,\\n]", -1)) {
      if (!item.isBlank()) {
        String[] parts = item.split("=", 2);
        String key = known(parts[0].strip(), location);
        if (parts.length == 1 || parts[1].isBlank()) {
          throw new InputException(location, key + " has no value");
        }
        if (REQUIRED.contains(key)) {
          given.put(key, parts[1].strip());
        } else {
          TargetOption option = TargetOption.valueOf(key.toUpperCase(Locale.ROOT));
          options.put(option, option.parse(parts[1].strip(), location));
        }
      }
    }
    List<String> missing = REQUIRED.stream().filter(key -> !given.containsKey(key)).toList();
    if (!missing.isEmpty()) {
      throw new InputException(
          location, "the add_target string lacks " + String.join(", ", missing));
    }
    ToLongBiFunction<String, Integer> hex =
        (key, bits) -> KernelNumbers.hex(key, requireNonNull(given.get(key)), bits, location);
    return new AddTarget(
        hex.applyAsLong("id_ext", Long.SIZE),
        hex.applyAsLong("ioc_guid", Long.SIZE),
        gid(requireNonNull(given.get("dgid")), location),
        (int) hex.applyAsLong("pkey", Short.SIZE),
        hex.applyAsLong("service_id", Long.SIZE),
        options);
  }

  public OptionalInt get(TargetOption option) {
    Long value = options.get(option);
    return value == null ? OptionalInt.empty() : OptionalInt.of(Math.toIntExact(value));
  }

  public long initiatorExt() {
    return options.getOrDefault(TargetOption.INITIATOR_EXT, 0L);
  }

  public int ioClass() {
    return get(TargetOption.IO_CLASS).orElse(IoControllerProfile.SRP_IO_CLASS);
  }

  /** The same request with more options, which replace any that it has. */
  public AddTarget with(Map<TargetOption, Long> more) {
    if (more.isEmpty()) {
      return this;
    }
    Map<TargetOption, Long> all = new HashMap<>(options);
    all.putAll(more);
    return new AddTarget(idExt, iocGuid, dgid, pkey, serviceId, all);
  }

  /**
   * Whether Linux refuses this on a local port that has the other, which it does whatever their
   * dgids.
   */
  public boolean duplicates(AddTarget other) {
    return idExt == other.idExt
        && iocGuid == other.iocGuid
        && initiatorExt() == other.initiatorExt();
  }

  /** Why this cannot be added on a local port that has these connections, if it cannot. */
  public Optional<String> refusalBeside(Collection<AddTarget> connected) {
    for (AddTarget other : connected) {
      if (duplicates(other)) {
        return Optional.of(
            "already connected to id_ext=%016x,ioc_guid=%016x with initiator_ext=%016x"
                    .formatted(idExt, iocGuid, initiatorExt())
                + (dgid.equals(other.dgid)
                    ? ""
                    : "; a path to another port of that target needs another initiator_ext"));
      }
    }
    return Optional.empty();
  }

  /** Whether both lead to one service through one target port, in whatever partition. */
  public boolean hasSameEndAs(AddTarget other) {
    return idExt == other.idExt
        && iocGuid == other.iocGuid
        && serviceId == other.serviceId
        && dgid.equals(other.dgid);
  }

  /** In the form of {@code ibsrpdm -c}. */
  @Override
  public String toString() {
    StringBuilder text =
        new StringBuilder(
            "id_ext="
                + HEX.toHexDigits(idExt)
                + ",ioc_guid="
                + HEX.toHexDigits(iocGuid)
                + ",dgid="
                + HEX.toHexDigits(dgid.prefix())
                + HEX.toHexDigits(dgid.guid())
                + ",pkey="
                + HEX.toHexDigits((short) pkey)
                + ",service_id="
                + HEX.toHexDigits(serviceId));
    new TreeMap<>(options)
        .forEach(
            (option, value) ->
                text.append(',').append(option.key()).append('=').append(option.format(value)));
    return text.toString();
  }

  private static String known(String key, Location location) {
    if (key.equals("src") || key.equals("dest")) {
      throw new InputException(
          location,
          key
              + " asks for a login by IP address, which weft does not make; give dgid, pkey and service_id");
    }
    if (!KEYS.contains(key)) {
      throw new InputException(
          location,
          "unknown key " + Quotes.of(key) + " in an add_target string" + Spelling.hint(key, KEYS));
    }
    return key;
  }

  private static Gid gid(String text, Location location) {
    if (!GID.matcher(text).matches()) {
      throw new InputException(
          location, "dgid must be 32 hexadecimal digits without colons, not " + Quotes.of(text));
    }
    return new Gid(
        HexFormat.fromHexDigitsToLong(text, 0, 16), HexFormat.fromHexDigitsToLong(text, 16, 32));
  }
}
