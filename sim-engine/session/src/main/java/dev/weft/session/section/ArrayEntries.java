package dev.weft.session.section;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.host.scsi.AccessState;
import dev.weft.simulator.host.scsi.PortGroup;
import dev.weft.simulator.host.scsi.Volume;
import dev.weft.simulator.host.srp.targets.StorageArray;
import dev.weft.simulator.host.srp.targets.TargetPort;
import dev.weft.topology.PortRef;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.DataRates;
import dev.weft.topology.tree.Durations;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Named;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The arrays of the {@code srp} section: their controllers, and which of those owns each volume.
 */
final class ArrayEntries {
  private static final long MOST_MEGABITS = 1_000_000_000;
  private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,63}");

  static final Key<AccessState> NON_OWNER =
      new Key<>(
          "non_owner",
          AccessStateWords.of(
              AccessState.NON_OPTIMISED, AccessState.STANDBY, AccessState.OPTIMISED),
          "the ALUA state of the controllers that do not own a volume");
  private static final Key<Located<String>> PORTS =
      new Key<>("ports", PortSelector.TYPE, "its target ports, if it has no controllers");
  private static final Key<List<Named<Located<String>>>> CONTROLLERS =
      new Key<>(
          "controllers",
          ValueType.named("the controllers", PortSelector.TYPE),
          "the target ports of each controller, by its name");
  private static final Key<Duration> FAILOVER_TIME =
      new Key<>(
          "failover_time",
          Durations.between(Duration.ZERO, Duration.ofMinutes(4)),
          "how long a volume takes to pass to another controller");
  private static final Key<Integer> MAX_IOPS =
      new Key<>(
          StorageArray.Limit.Unit.COMMANDS.key,
          ValueType.integer(1, 1_000_000_000),
          "the most reads and writes that all its ports serve in a second");
  private static final Key<Long> MAX_BANDWIDTH =
      new Key<>(
          StorageArray.Limit.Unit.BYTES.key,
          DataRates.MEGABITS,
          "the most data that all its ports read and write");
  static final Keys KEYS =
      Keys.of("an array", CONTROLLERS, PORTS, NON_OWNER, FAILOVER_TIME, MAX_IOPS, MAX_BANDWIDTH);

  private final PortSelector names;
  private final VolumeEntries volumes;
  private final Map<PortRef, List<TargetPort>> targetsByPort;
  private final Map<PortRef, String> holdersByPort = new HashMap<>();
  private final List<StorageArray> arrays = new ArrayList<>();

  ArrayEntries(
      List<Named<Values>> entries,
      PortSelector names,
      VolumeEntries volumes,
      List<TargetPort> targets) {
    this.names = names;
    this.volumes = volumes;
    targetsByPort =
        targets.stream()
            .collect(
                Collectors.groupingBy(TargetPort::port, LinkedHashMap::new, Collectors.toList()));
    entries.forEach(entry -> arrays.add(read(nameOf(entry), entry.value())));
    for (String volume : volumes.all().keySet()) {
      if (arrays.stream().noneMatch(array -> array.ownerships().containsKey(volume))) {
        refuseAny(
            volumes.entry(volume),
            "no controller shows " + volume + "; list them under 'arrays'",
            VolumeEntries.OWNER,
            NON_OWNER);
      }
    }
  }

  List<StorageArray> all() {
    return List.copyOf(arrays);
  }

  private StorageArray read(String name, Values entry) {
    List<Named<Located<String>>> written = entry.get(CONTROLLERS).orElse(List.of());
    if (written.isEmpty() != entry.has(PORTS)) {
      throw entry.location().error("an array needs either 'controllers' or 'ports'");
    }
    if (written.isEmpty()) {
      refuseAny(entry, "the array has no controllers", NON_OWNER, FAILOVER_TIME);
    }
    List<StorageArray.Controller> controllers =
        written.stream().map(each -> controller(name + "/" + nameOf(each), each.value())).toList();
    List<PortRef> ports =
        written.isEmpty()
            ? claim(entry.require(PORTS), name)
            : controllers.stream().flatMap(each -> each.ports().stream()).toList();
    return new StorageArray(
        name,
        ports,
        controllers,
        ownerships(name, entry, controllers),
        entry.get(FAILOVER_TIME).orElse(Duration.ofSeconds(1)).toNanos(),
        limits(entry));
  }

  private static List<StorageArray.Limit> limits(Values entry) {
    if (entry
        .get(MAX_BANDWIDTH)
        .filter(megabits -> megabits < 1 || megabits > MOST_MEGABITS)
        .isPresent()) {
      throw entry.location(MAX_BANDWIDTH).error("max_bandwidth must be from 1Mb/s to 1000Tb/s");
    }
    return Stream.concat(
            entry
                .get(MAX_IOPS)
                .map(iops -> new StorageArray.Limit(StorageArray.Limit.Unit.COMMANDS, iops))
                .stream(),
            entry
                .get(MAX_BANDWIDTH)
                .map(
                    megabits ->
                        new StorageArray.Limit(
                            StorageArray.Limit.Unit.BYTES, megabits * 1_000_000 / Byte.SIZE))
                .stream())
        .toList();
  }

  private StorageArray.Controller controller(String name, Located<String> text) {
    List<PortRef> ports = claim(text, name);
    if (ports.stream().flatMap(this::targetsOn).count() > PortGroup.MOST_PORTS) {
      throw text.location().error(name + " has more than the limit of 255 targets");
    }
    return new StorageArray.Controller(name, ports);
  }

  /** Those of the named ports that have targets. */
  private List<PortRef> claim(Located<String> text, String holder) {
    List<PortRef> ports =
        names.hostPorts(text).stream().filter(targetsByPort::containsKey).distinct().toList();
    if (ports.isEmpty()) {
      throw text.location().error(Quotes.of(text.value()) + " has no SRP target");
    }
    for (PortRef port : ports) {
      String other = holdersByPort.putIfAbsent(port, holder);
      if (other != null) {
        throw text.location().error(names.of(port) + " already belongs to " + other);
      }
    }
    return ports;
  }

  private Map<String, StorageArray.Ownership> ownerships(
      String array, Values entry, List<StorageArray.Controller> controllers) {
    Map<String, Set<StorageArray.Controller>> showing = new HashMap<>();
    for (StorageArray.Controller controller : controllers) {
      controller.ports().stream()
          .flatMap(this::volumesOn)
          .forEach(
              volume ->
                  showing.computeIfAbsent(volume, unseen -> new LinkedHashSet<>()).add(controller));
    }
    for (PortRef port : targetsByPort.keySet()) {
      Optional<String> shared = volumesOn(port).filter(showing::containsKey).findFirst();
      if (shared.isPresent()
          && controllers.stream().noneMatch(each -> each.ports().contains(port))) {
        throw entry
            .location(CONTROLLERS)
            .error(
                "%s also shows %s, so it must be in a controller of %s",
                names.of(port), shared.get(), array);
      }
    }
    Map<String, StorageArray.Ownership> ownerships = new LinkedHashMap<>();
    for (String volume : volumes.all().keySet()) {
      if (showing.containsKey(volume)) {
        Values own = volumes.entry(volume);
        List<StorageArray.Controller> succession = new ArrayList<>(showing.get(volume));
        int owner =
            own.get(VolumeEntries.OWNER)
                .map(text -> indexOf(text, array, volume, succession))
                .orElse(ownerships.size());
        Collections.rotate(succession, -owner);
        ownerships.put(
            volume,
            new StorageArray.Ownership(
                succession,
                own.get(NON_OWNER)
                    .or(() -> entry.get(NON_OWNER))
                    .orElse(AccessState.NON_OPTIMISED)));
      }
    }
    return ownerships;
  }

  private static int indexOf(
      Located<String> owner, String array, String volume, List<StorageArray.Controller> showing) {
    List<String> choices = showing.stream().map(StorageArray.Controller::name).toList();
    int index =
        Math.max(choices.indexOf(owner.value()), choices.indexOf(array + "/" + owner.value()));
    if (index < 0) {
      throw owner
          .location()
          .error(
              "%s is not a controller that shows %s; those are %s",
              Quotes.of(owner.value()), volume, String.join(", ", choices));
    }
    return index;
  }

  private Stream<TargetPort> targetsOn(PortRef port) {
    return requireNonNull(targetsByPort.get(port)).stream();
  }

  private Stream<String> volumesOn(PortRef port) {
    return targetsOn(port).flatMap(target -> target.luns().values().stream()).map(Volume::name);
  }

  private static void refuseAny(Values values, String why, Key<?>... keys) {
    for (Key<?> key : keys) {
      if (values.has(key)) {
        throw values.location(key).error("'" + key.name() + "' has no effect: " + why);
      }
    }
  }

  private static String nameOf(Named<?> entry) {
    if (!NAME.matcher(entry.name()).matches()) {
      throw entry
          .location()
          .error(
              "the name of an array or a controller is up to 64 letters, digits, '_', '.' or '-', unlike "
                  + Quotes.of(entry.name()));
    }
    return entry.name();
  }
}
