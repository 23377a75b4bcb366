package dev.weft.session.section;

import dev.weft.simulator.host.srp.initiator.RecoverySettings;
import dev.weft.topology.input.InputException;
import dev.weft.topology.text.Units;
import dev.weft.topology.tree.Durations;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The keys of the {@code srp} section that set the initiators' timers, their choice of path, and
 * whether they watch for targets.
 */
final class RecoveryKeys {
  private static final String OFF = "off";
  private static final String ROUND_ROBIN = "round-robin";
  private static final Duration LONGEST = Duration.ofDays(1);
  private static final ValueType<Duration> TIME = Durations.between(Duration.ofMillis(1), LONGEST);

  private static final Key<Duration> RECONNECT =
      new Key<>("reconnect_delay", TIME, "the pause before each new login on a lost path");
  private static final Key<Optional<Duration>> FAST_FAIL =
      new Key<>(
          "fast_io_fail_tmo",
          ValueType.scalar(
              "a time, or off",
              (text, location) ->
                  text.equalsIgnoreCase(OFF)
                      ? Optional.empty()
                      : Optional.of(
                          Durations.between(Duration.ZERO, LONGEST)
                              .read(new Tree.Scalar(text, location)))),
          "how long a lost path keeps its commands");
  private static final Key<Duration> DEVICE_LOSS =
      new Key<>("dev_loss_tmo", TIME, "how long until a lost path is removed");
  private static final Key<Duration> COMMAND =
      new Key<>("command_timeout", TIME, "how long until a command is aborted");
  private static final Key<Duration> POLLING =
      new Key<>("polling_interval", TIME, "how long a busy path may be silent before it is tested");
  private static final Key<String> MULTIPATH =
      new Key<>(
          "multipath",
          ValueType.oneOf(List.of("failover", ROUND_ROBIN)),
          "how a volume's paths are used");

  private static final Key<Boolean> WATCH =
      new Key<>(
          "watch", ValueType.bool(), "whether hosts keep looking for targets after srp_connect");
  static final Keys KEYS =
      Keys.of("recovery", RECONNECT, FAST_FAIL, DEVICE_LOSS, COMMAND, POLLING, MULTIPATH, WATCH);

  private RecoveryKeys() {}

  static RecoverySettings read(Values values) {
    RecoverySettings usual = RecoverySettings.DEFAULT;
    Duration deviceLoss = values.get(DEVICE_LOSS).orElse(usual.deviceLoss());
    Optional<Duration> fastFail = values.get(FAST_FAIL).orElse(usual.fastIoFail());
    if (fastFail.filter(time -> time.compareTo(deviceLoss) >= 0).isPresent()) {
      throw new InputException(
          values.location(values.has(FAST_FAIL) ? FAST_FAIL : DEVICE_LOSS),
          "fast_io_fail_tmo, which is "
              + Units.time(fastFail.get().toNanos())
              + ", must be off or less than dev_loss_tmo");
    }
    return new RecoverySettings(
        values.get(RECONNECT).orElse(usual.reconnectDelay()),
        fastFail,
        deviceLoss,
        values.get(COMMAND).orElse(usual.commandTimeout()),
        values.get(POLLING).orElse(usual.polling()),
        values.get(MULTIPATH).filter(ROUND_ROBIN::equals).isPresent(),
        values.get(WATCH).orElse(usual.watches()));
  }
}
