package dev.weft.management.sm;

import dev.weft.management.congestion.OpenSmCongestion;
import dev.weft.management.mad.Transactions;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.opensm.OpenSmConf;
import dev.weft.management.qos.QosSection;
import dev.weft.management.routing.RoutingEngines;
import dev.weft.topology.Lids;
import dev.weft.topology.file.Fields;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts the options of one opensm.conf into the words of a fabric file. */
final class OpenSmSettings {
  private static final long ANY = -1;
  private static final long MAX_32_BITS = 0xFFFF_FFFFL;
  private static final long USUAL_SWEEP_SECONDS = 10;
  private static final Pattern OCTAL = Pattern.compile("\\b0[0-7]{1,9}\\b");

  /** OpenSM follows these with or without QoS, and weft has them in the qos section. */
  private static final List<String> LINK_OPTIONS =
      List.of("max_op_vls", "head_of_queue_lifetime", "leaf_head_of_queue_lifetime");

  /** The start of the names of NVIDIA's adaptive engines. */
  private static final String ADAPTIVE = "ar_";

  private final OpenSmConf conf;
  private final boolean isSimulated;
  private final Consumer<String> warn;
  private final List<Tree.Entry> manager = new ArrayList<>();
  private final Optional<Located<Long>> portGuid;
  private final Optional<Tree> qos;
  private final Located<String> partitionsFile;

  OpenSmSettings(OpenSmConf conf, boolean isSimulated, Consumer<String> warn) {
    this.conf = conf;
    this.isSimulated = isSimulated;
    this.warn = warn;
    portGuid = conf.takeChanged("guid", ANY);
    conf.takeChanged("sm_priority", 15).ifPresent(priority -> put("priority", "%d", priority));
    conf.takeChanged("routing_engine").ifPresent(this::putRouting);
    conf.take("lmc")
        .ifPresent(lmc -> put("lmc", "%d", OpenSmConf.number("lmc", lmc, Lids.MAX_LMC)));
    conf.take("subnet_prefix")
        .ifPresent(
            prefix ->
                put("subnet_prefix", "0x%016x", OpenSmConf.number("subnet_prefix", prefix, ANY)));
    conf.takeChanged("max_wire_smps", MAX_32_BITS).ifPresent(this::putWindow);
    putMKey(putSweepInterval());
    putSmKey();
    OpenSmCongestion.read(conf, warn).ifPresent(manager::add);
    conf.takeChanged("cc_key", ANY).ifPresent(key -> put("cc_key", "0x%x", key));
    partitionsFile = file("partition_config_file", "partitions.conf");
    qos = readQos();
    conf.warnOfTheRest();
  }

  /** Keys of an entry in the {@code sm} section. */
  List<Tree.Entry> manager() {
    return manager;
  }

  /** The port on which OpenSM runs. */
  Optional<Located<Long>> portGuid() {
    return portGuid;
  }

  Optional<Tree> qos() {
    return qos;
  }

  /** As it is named, which need not be where it is. */
  Located<String> partitionsFile() {
    return partitionsFile;
  }

  /** OpenSM tries the later engines of a list only if the first one refuses the fabric. */
  private void putRouting(Located<String> engines) {
    List<String> listed = List.of(engines.value().split("[,\\s]+", -1));
    String first = listed.get(0);
    String name = staticEngine(first);
    Location at = engines.location();
    if (isSimulated) {
      listed.stream()
          .filter(engine -> RoutingEngines.named(staticEngine(engine)).isPresent())
          .findFirst()
          .filter(engine -> engine.startsWith(ADAPTIVE))
          .ifPresent(engine -> putAdaptiveRouting(at));
    }
    if (RoutingEngines.named(name).isEmpty()) {
      warn.accept(
          at.say(
              "routing_engine is not applied: weft has no engine "
                  + Quotes.withoutHex(first)
                  + ", only "
                  + String.join(", ", RoutingEngines.names())));
      return;
    }
    if (!isSimulated && !name.equals(first)) {
      warn.accept(
          at.say(
              "routing_engine %s is taken for %s, since weft's routes are static"
                  .formatted(first, name)));
    }
    manager.add(entry("routing", name, at));
  }

  private static String staticEngine(String name) {
    return name.startsWith(ADAPTIVE) ? name.substring(ADAPTIVE.length()) : name;
  }

  /** Each of these options is on unless it is 0. */
  private void putAdaptiveRouting(Location at) {
    Optional<Located<Long>> mode = takeNumber("ar_mode", MAX_32_BITS);
    Optional<Located<Long>> mask = takeNumber("ar_sl_mask", SmSettings.ALL_LEVELS);
    if (Stream.concat(mode.stream(), mask.stream()).anyMatch(option -> option.value() == 0)) {
      return;
    }
    manager.add(entry(SmSection.ADAPTIVE_ROUTING.name(), true, at));
    mask.filter(levels -> levels.value() != SmSettings.ALL_LEVELS)
        .ifPresent(
            levels ->
                manager.add(
                    new Tree.Entry(
                        SmSection.ADAPTIVE_SLS.name(),
                        Fields.tree(SmSettings.levelsIn(levels.value().intValue())),
                        levels.location())));
    takeNumber("shield_mode", MAX_32_BITS)
        .filter(shield -> shield.value() == 0)
        .ifPresent(
            shield ->
                warn.accept(
                    shield
                        .location()
                        .say(
                            "shield_mode is not applied: weft's adaptive routes always go round a dead port")));
  }

  private Optional<Located<Long>> takeNumber(String name, long max) {
    return conf.take(name).map(option -> OpenSmConf.number(name, option, max));
  }

  /** To OpenSM, 0 means no limit. */
  private void putWindow(Located<Long> smps) {
    long most = Transactions.Limits.MAX_WINDOW;
    manager.add(
        entry(
            "max_outstanding_smps",
            smps.value() == 0 ? most : Math.min(most, smps.value()),
            smps.location()));
  }

  /** Returns the interval that will be used, in seconds. */
  private long putSweepInterval() {
    Located<Long> interval = conf.takeChanged("sweep_interval", MAX_32_BITS).orElse(null);
    if (interval == null) {
      return USUAL_SWEEP_SECONDS;
    }
    if (interval.value() == 0 || interval.value() > Duration.ofDays(1).toSeconds()) {
      warn.accept(
          interval
              .location()
              .say("sweep_interval is not applied: weft sweeps at least once a day"));
      return USUAL_SWEEP_SECONDS;
    }
    put("sweep_interval", "%ds", interval);
    return interval.value();
  }

  /** An m_key of 0 is left unsaid, or an untouched template would unlock a real fabric. */
  private void putMKey(long sweepSeconds) {
    Optional<Located<Long>> key = conf.takeChanged("m_key", ANY);
    Optional<Located<Long>> protection = conf.takeChanged("m_key_protection_level", 3);
    long longest = PortInfo.M_KEY_LEASE.max();
    Optional<Located<Long>> lease = conf.takeChanged("m_key_lease_period", longest);
    if (key.isPresent()) {
      put("m_key", "0x%x", key.get());
      protection.ifPresent(level -> put("m_key_protection", "%d", level));
      // As in OpenSM, a lease that protects must outlast the time between two sweeps.
      long shortest = protection.isPresent() ? Math.min(longest, sweepSeconds + 1) : 1;
      lease.ifPresent(
          seconds ->
              manager.add(
                  entry(
                      "m_key_lease",
                      Math.max(shortest, seconds.value()) + "s",
                      seconds.location())));
    }
  }

  private void putSmKey() {
    Optional<Located<Long>> smKey = conf.takeChanged("sm_key", ANY);
    Optional<Located<Long>> saKey = conf.takeChanged("sa_key", ANY);
    smKey.ifPresent(key -> put("sm_key", "0x%x", key));
    if (!smKey.map(Located::value).equals(saKey.map(Located::value))) {
      warn.accept(
          saKey
              .or(() -> smKey)
              .orElseThrow()
              .location()
              .say("sa_key is not applied: weft's SA trusts the callers that know the sm_key"));
    }
  }

  private Optional<Tree> readQos() {
    Optional<Location> isOn = conf.takeTrue("qos");
    Located<String> policy = file("qos_policy_file", "qos-policy.conf");
    List<Tree.Entry> entries = new ArrayList<>();
    for (String name : conf.changedLaneOptions()) {
      Located<String> option = conf.take(name).orElseThrow();
      String decimal =
          OCTAL
              .matcher(option.value())
              .replaceAll(found -> String.valueOf(Long.parseLong(found.group(), 8)));
      entries.add(entry(name, decimal, option.location()));
    }
    for (String name : LINK_OPTIONS) {
      conf.takeChanged(name, 0xFF)
          .ifPresent(option -> entries.add(entry(name, option.value(), option.location())));
    }
    if (isOn.isEmpty()) {
      if (!entries.isEmpty()) {
        warn.accept(
            entries
                .get(0)
                .location()
                .say(
                    "not applied without 'qos TRUE': "
                        + entries.stream().map(Tree.Entry::key).collect(Collectors.joining(", "))));
      }
      return Optional.empty();
    }
    entries.add(0, entry(QosSection.NAME, true, isOn.get()));
    entries.add(entry("policy_file", policy.value(), policy.location()));
    return Optional.of(new Tree.Mapping(entries, isOn.get()));
  }

  private Located<String> file(String option, String usualName) {
    return conf.takeChanged(option)
        .orElse(new Located<>("/etc/opensm/" + usualName, conf.source()));
  }

  private void put(String key, String format, Located<Long> number) {
    manager.add(entry(key, String.format(Locale.ROOT, format, number.value()), number.location()));
  }

  static Tree.Entry entry(String key, Object value, Location at) {
    return new Tree.Entry(key, new Tree.Scalar(value.toString(), at), at);
  }
}
