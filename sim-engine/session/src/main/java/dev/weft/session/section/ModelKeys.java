package dev.weft.session.section;

import dev.weft.simulator.fabric.link.DataPlane;
import dev.weft.simulator.fabric.model.Parameter;
import dev.weft.simulator.kernel.Picos;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.DataRates;
import dev.weft.topology.tree.Durations;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Sizes;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How a fabric file writes each {@link Parameter}, and what it applies to. */
final class ModelKeys {
  /** What may have a value of its own. */
  enum Owner {
    HOST,
    SWITCH,
    NODE,
    LINK,
    FABRIC
  }

  record Setting(Key<Double> key, Parameter parameter, Owner owner) {}

  private static final String UNLIMITED = "unlimited";
  private static final Pattern AMOUNT =
      Pattern.compile("(\\d{1,12}(?:\\.\\d{1,9})?(?:[eE][-+]?\\d{1,2})?) ?(.*)");
  private static final Duration LEAST_FOR_SOFTWARE =
      Duration.ofNanos(DataPlane.WINDOW_PS / Picos.NANOSECOND);
  private static final ValueType<Double> HOST_TIME = time(Duration.ZERO, Duration.ofMillis(1));
  private static final ValueType<Double> DEVICE_TIME =
      time(Duration.ofNanos(20), Duration.ofNanos(100_000));
  private static final ValueType<Double> SOFTWARE_TIME =
      time(LEAST_FOR_SOFTWARE, Duration.ofSeconds(1));

  static final ValueType<Double> BIT_ERROR_RATE =
      amount("a bit error rate from 0 to 0.001, such as 1e-12", Map.of("", 1.0), 0, 1e-3);

  static final List<Setting> ALL =
      List.of(
          of(
              Parameter.HOST_LATENCY,
              Owner.HOST,
              HOST_TIME,
              "from software to the wire, and again from the wire to software"),
          of(
              Parameter.MESSAGE_RATE,
              Owner.HOST,
              orUnlimited(
                  "a message rate",
                  amount(
                      "a number of messages a second from 1k to 10G, such as 2.8M, or unlimited",
                      Map.of(
                          "", 1.0, "/s", 1.0, "k", 1e3, "k/s", 1e3, "M", 1e6, "M/s", 1e6, "Mpps",
                          1e6, "G", 1e9, "G/s", 1e9),
                      1e3,
                      1e10)),
              "the most messages a second on one queue pair"),
          of(
              Parameter.MESSAGE_GAP,
              Owner.HOST,
              HOST_TIME,
              "how long a queue pair is silent after each message"),
          of(
              Parameter.READ_GAP,
              Owner.HOST,
              HOST_TIME,
              "the same after each response to an RDMA read"),
          of(
              Parameter.HOST_BANDWIDTH,
              Owner.HOST,
              orUnlimited(
                  "a data rate", ValueType.located(DataRates.MEGABITS).map(ModelKeys::bandwidth)),
              "the most payload that a port moves from and to memory, each way"),
          of(
              Parameter.ADAPTER_LATENCY,
              Owner.HOST,
              DEVICE_TIME,
              "how long a packet takes to enter an adapter"),
          of(
              Parameter.COMPLETION_TIME,
              Owner.HOST,
              time(LEAST_FOR_SOFTWARE, Duration.ofMillis(1)),
              "what a completion adds to the host's latency"),
          of(
              Parameter.GPU_LINK_BANDWIDTH,
              Owner.HOST,
              ValueType.located(DataRates.MEGABITS).map(ModelKeys::bandwidth),
              "what a rank can send to the others of its host"),
          of(
              Parameter.GPU_LINK_LATENCY,
              Owner.HOST,
              HOST_TIME,
              "of a transfer between two ranks of a host"),
          of(
              Parameter.LAUNCH_TIME,
              Owner.HOST,
              HOST_TIME,
              "how long a rank takes to begin a collective"),
          of(
              Parameter.TRANSFER_TIME,
              Owner.HOST,
              HOST_TIME,
              "what a job's library adds to each transfer between hosts"),
          of(
              Parameter.SWITCH_LATENCY,
              Owner.SWITCH,
              DEVICE_TIME,
              "from a packet's first byte entering a switch to its leaving"),
          of(
              Parameter.BUFFER_SIZE,
              Owner.NODE,
              Sizes.between(8 << 10, 2_000_000).map(Long::doubleValue),
              "the buffer of each lane at each input"),
          of(
              Parameter.TRAINING_TIME,
              Owner.NODE,
              time(Duration.ofNanos(1000), Duration.ofMinutes(1)),
              "a link trains for this long, or up to twice that"),
          of(Parameter.AGENT_TIME, Owner.NODE, SOFTWARE_TIME, "how long an agent takes for a MAD"),
          of(
              Parameter.MAD_TIME,
              Owner.NODE,
              SOFTWARE_TIME,
              "from a port to the software that takes a MAD"),
          of(
              Parameter.TRAP_INTERVAL,
              Owner.NODE,
              time(Duration.ofMillis(1), Duration.ofSeconds(1)),
              "the least time between two traps of a port"),
          of(
              Parameter.ROUTING_SLOWDOWN,
              Owner.NODE,
              amount("a factor from 0.001 to 10000", Map.of("", 1.0), 1e-3, 1e4),
              "multiplies the time that a manager takes to compute routes"),
          of(
              Parameter.CABLE_LENGTH,
              Owner.LINK,
              amount(
                  "a length up to 100km with its unit, such as 30m",
                  Map.of("m", 1.0, "km", 1e3),
                  0,
                  1e5),
              "the length of a cable"),
          of(
              Parameter.BIT_ERROR_RATE,
              Owner.LINK,
              BIT_ERROR_RATE,
              "the share of bits that a link flips, each way"),
          of(
              Parameter.BOOT_TIME,
              Owner.FABRIC,
              time(Duration.ofMillis(1), Duration.ofMinutes(10)),
              "from power-on to the start of the subnet manager"));

  private ModelKeys() {}

  static Keys of(String what, Owner... owners) {
    return Keys.of(
        what,
        ALL.stream()
            .filter(setting -> List.of(owners).contains(setting.owner))
            .map(Setting::key)
            .toArray(Key<?>[]::new));
  }

  static Key<Double> keyOf(Parameter parameter) {
    return ALL.stream()
        .filter(setting -> setting.parameter == parameter)
        .findFirst()
        .orElseThrow()
        .key;
  }

  static Map<Parameter, Double> statedIn(Values values) {
    return ALL.stream()
        .filter(setting -> values.has(setting.key))
        .collect(Collectors.toMap(Setting::parameter, setting -> values.require(setting.key)));
  }

  private static Setting of(Parameter parameter, Owner owner, ValueType<Double> type, String help) {
    return new Setting(
        new Key<>(parameter.name().toLowerCase(Locale.ROOT), type, help), parameter, owner);
  }

  private static ValueType<Double> time(Duration least, Duration most) {
    return Durations.between(least, most).map(time -> (double) time.toNanos() * Picos.NANOSECOND);
  }

  private static ValueType<Double> orUnlimited(String meaning, ValueType<Double> limit) {
    return ValueType.scalar(
        meaning + ", or " + UNLIMITED,
        (text, at) ->
            text.equalsIgnoreCase(UNLIMITED)
                ? Double.POSITIVE_INFINITY
                : limit.read(new Tree.Scalar(text, at)));
  }

  private static double bandwidth(Located<Long> megabits) {
    if (megabits.value() < 100) {
      throw megabits.location().error("a bandwidth must be at least 100Mb/s");
    }
    return megabits.value();
  }

  private static ValueType<Double> amount(
      String meaning, Map<String, Double> units, double least, double most) {
    return ValueType.scalar(
        meaning,
        (text, at) -> {
          Matcher form = AMOUNT.matcher(text.strip());
          Double unit = form.matches() ? units.get(form.group(2)) : null;
          double value = unit == null ? -1 : Double.parseDouble(form.group(1)) * unit;
          if (value < least || value > most) {
            throw at.error(Quotes.of(text) + " is not " + meaning);
          }
          return value;
        });
  }
}
