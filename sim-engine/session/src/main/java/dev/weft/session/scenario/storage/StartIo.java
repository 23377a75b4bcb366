package dev.weft.session.scenario.storage;

import dev.weft.session.scenario.Activity;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.session.scenario.StepKind;
import dev.weft.session.scenario.StepValues;
import dev.weft.session.section.SrpSection;
import dev.weft.simulator.host.scsi.Geometry;
import dev.weft.simulator.host.scsi.Volume;
import dev.weft.simulator.host.srp.targets.SrpTargets;
import dev.weft.simulator.workload.io.IoLoad;
import dev.weft.topology.input.InputException;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Sizes;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Starts a load of SCSI reads and writes, which the run then waits for. */
record StartIo(Values values) implements Step {
  /** Its kind of {@link Activity}. */
  static final String NOUN = "I/O load";

  /** Used when the step names no volume. It refuses only an I/O size that no volume could take. */
  private static final Geometry ANY_VOLUME = new Geometry(Integer.MAX_VALUE, 512);

  private static final long MOST_VERIFIED_IN_FLIGHT = 256 << 20;

  /** Below the 67 ms after which the transport first sends a packet again. */
  private static final Duration USUAL_MIN_PAUSE = Duration.ofMillis(50);

  private static final Key<String> NAME =
      new Key<>(
          "name", ValueType.text(), "what expectations and the report call it; the default is io");
  private static final Key<Located<String>> FROM =
      new Key<>("from", PortSelector.TYPE, "the hosts that do the I/O");
  private static final Key<Located<String>> VOLUME =
      new Key<>(
          "volume", PortSelector.TYPE, "the volumes; the default is all that a host has disks for");
  private static final Key<String> PATTERN =
      new Key<>("pattern", ValueType.oneOf(List.of("sequential", "random")), "where each I/O goes");
  private static final Key<Double> READS =
      new Key<>("reads", StepValues.SHARE, "how many of them read; the rest write");
  private static final Key<Long> SIZE =
      new Key<>("size", Sizes.between(512, 64 << 20), "the data in each");
  private static final Key<Integer> DEPTH =
      new Key<>(
          "depth", ValueType.integer(1, 4096), "how many a host keeps outstanding on a volume");
  private static final Key<Integer> COUNT =
      new Key<>(
          "count", ValueType.integer(1, Integer.MAX_VALUE), "how many a host does on a volume");
  private static final Key<Duration> DURATION =
      new Key<>("duration", StepValues.WHILE, "how long new ones are begun");
  private static final Key<Long> SPAN =
      new Key<>(
          "span", Sizes.between(512, 1L << 60), "how much of a volume is used, from its start");
  private static final Key<Duration> THINK =
      new Key<>("think_time", StepValues.TIME, "the wait after each");
  private static final Key<Boolean> VERIFY =
      new Key<>(
          "verify", ValueType.bool(), "whether every acknowledged write is read back and compared");

  private static final Key<Integer> SL =
      new Key<>("sl", ValueType.integer(0, 15), "the service level of its commands and data");
  private static final Key<Duration> MIN_PAUSE =
      new Key<>("min_pause", StepValues.WHILE, "the shortest standstill that is listed as a pause");
  static final Key<Step> KEY =
      new Key<>(
          "io",
          ValueType.mapping(
                  Keys.of(
                      "an I/O load",
                      NAME,
                      FROM,
                      VOLUME,
                      PATTERN,
                      READS,
                      SIZE,
                      DEPTH,
                      COUNT,
                      DURATION,
                      SPAN,
                      THINK,
                      VERIFY,
                      SL,
                      MIN_PAUSE))
              .map(StartIo::new),
          "starts reads and writes on SRP disks");

  @Override
  public Optional<String> name() {
    return Optional.of(values.get(NAME).orElse("io"));
  }

  @Override
  public void addTo(ScenarioPlan plan) {
    SrpSection section = SrpValues.section(plan, values.location());
    if (!values.has(COUNT) && !values.has(DURATION)) {
      throw new InputException(
          values.location(), "an I/O load needs 'count' or 'duration', to say when it ends");
    }
    boolean verifies = values.get(VERIFY).orElse(false);
    List<Volume> volumes =
        values.get(VOLUME).map(names -> SrpValues.volumes(section, names)).orElse(List.of());
    IoLoad load =
        new IoLoad(
            name().orElseThrow(),
            SrpValues.hosts(plan, values.require(FROM)),
            volumes.stream().map(Volume::name).toList(),
            values.get(PATTERN).filter("random"::equals).isPresent(),
            values.get(READS).orElse(verifies ? 0.5 : 1),
            values.get(SIZE).map(Math::toIntExact).orElse(4096),
            values.get(DEPTH).orElse(16),
            values.get(COUNT).map(Long::valueOf).orElse(Long.MAX_VALUE),
            values.get(DURATION).map(Duration::toNanos).orElse(Long.MAX_VALUE),
            values.get(SPAN).map(OptionalLong::of).orElse(OptionalLong.empty()),
            values.get(THINK).map(Duration::toNanos).orElse(0L),
            verifies,
            values.get(SL).map(OptionalInt::of).orElse(OptionalInt.empty()),
            values.get(MIN_PAUSE).orElse(USUAL_MIN_PAUSE).toNanos());
    for (Geometry geometry :
        volumes.isEmpty() ? List.of(ANY_VOLUME) : volumes.stream().map(Volume::geometry).toList()) {
      Optional<String> misfit = load.misfit(geometry);
      if (misfit.isPresent()) {
        throw new InputException(values.location(SIZE), misfit.get());
      }
    }
    if (verifies) {
      checkRoom(load, volumes.isEmpty() ? 1 : volumes.size());
    }
    plan.start(
        new Activity(NOUN, load.name(), values.location()),
        StepKind.IO.of(load.name(), values.require(FROM).value()),
        (testbed, onFailure) ->
            load.hosts().stream()
                .flatMap(host -> testbed.takenByGuest(host).stream())
                .findFirst()
                .ifPresentOrElse(onFailure, () -> testbed.io().start(load, onFailure)));
  }

  /** Verified data really exists, so it has to fit into memory. */
  private void checkRoom(IoLoad load, int volumes) {
    if (load.spanBytes() > SrpTargets.ROOM_BYTES) {
      throw new InputException(values.location(SPAN), "with 'verify' the span is at most 1GiB");
    }
    if ((double) load.bytes() * load.depth() * load.hosts().size() * volumes
        > MOST_VERIFIED_IN_FLIGHT) {
      throw new InputException(
          values.location(DEPTH),
          "with 'verify' at most 256MiB may be outstanding; lower size or depth");
    }
  }
}
